export { Avatar, bindAvatar } from './avatar.js';
export { describeAvatar, type AvatarModel, type AvatarSource } from './model.js';
