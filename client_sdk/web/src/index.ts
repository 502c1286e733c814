export { MienClient, type ClientEvents, type ClientOptions, type SubscribeOptions } from './client.js';
export type { ConnectionOptions, ConnectionStatus, Socket } from './connection.js';
export { CharacterDecoder } from './codec/decoder.js';
export { Code, MienError } from './error.js';
export type { InputInit, RigSourceInit } from './inputs.js';
export { BONE_COUNT, FACE_CHANNEL_COUNT, PARAMETER_COUNT } from './parts.js';
export { Pose } from './pose.js';
export { Receiver, type Delivery } from './receiver.js';
export { Room, type EventContext, type RoomEvents } from './room.js';

export * from './gen/mien/v1/dialogue_pb.js';
export * from './gen/mien/v1/event_pb.js';
export * from './gen/mien/v1/frame_pb.js';
export * from './gen/mien/v1/geometry_pb.js';
export * from './gen/mien/v1/input_pb.js';
export * from './gen/mien/v1/rig_pb.js';
export * from './gen/mien/v1/service_pb.js';
export * from './gen/mien/v1/setting_pb.js';
