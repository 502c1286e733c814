// Messages and enums that @mien/client does not export.
export { CommandStatus, type CommandUpdate } from '../../../web/src/gen/mien/v1/command_pb.js';
export { GazeTargetKind } from '../../../web/src/gen/mien/v1/gaze_pb.js';
