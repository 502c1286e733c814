#ifndef MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_MIEN_H_
#define MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_MIEN_H_

// Mien's C interface. docs/c-api.md is its manual.
//
// Each object comes from a Create or Bind, and is the caller's until its
// Destroy, which takes NULL too. No call keeps a pointer that it is given.
// Strings are UTF-8. Any thread may use a client or a rig; other objects take
// one thread at a time.

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// 0, or a gRPC status code.
typedef int32_t MienStatus;
// Why this thread's last call failed. It lasts until the next failure.
const char* MienLastError(void);

typedef int32_t MienAxes;
enum { kMienAxesGltf, kMienAxesUnity, kMienAxesUnreal, kMienAxesGodot };

typedef struct MienVec3 {
  float x, y, z;
} MienVec3;
typedef struct MienQuat {
  float x, y, z, w;
} MienQuat;

// From an engine's axes and units to the room's, for the inputs that you send.
MienVec3 MienRoomPosition(MienAxes axes, MienVec3 position);
MienQuat MienRoomRotation(MienAxes axes, MienQuat rotation);

// A node's transform in its parent's space.
typedef struct MienNode {
  const char* name;
  // Its index in the glTF.
  uint32_t node;
  MienQuat rotation;
  // If 0, the node keeps its rest translation.
  int32_t has_translation;
  MienVec3 translation;
} MienNode;

typedef struct MienMorph {
  uint32_t node;
  uint32_t morph;
  float weight;
} MienMorph;

typedef struct MienValue {
  const char* name;
  float value;
} MienValue;

typedef struct MienCharacter {
  const char* id;
  MienVec3 position;
  MienQuat rotation;
  // If 1, the game places and animates it. See MienSampleOverlay.
  int32_t overlay;
  size_t node_count;
  const MienNode* nodes;
  size_t morph_count;
  const MienMorph* morphs;
  // VRM expressions that change materials.
  size_t expression_count;
  const MienValue* expressions;
  // Such as "gazeX". They are the same in all axes.
  size_t parameter_count;
  const MienValue* parameters;
} MienCharacter;

// A node as the game's animator has posed it. A parent of -1 is the character.
typedef struct MienAnimatedNode {
  int32_t parent;
  MienVec3 translation;
  MienQuat rotation;
  MienVec3 scale;
} MienAnimatedNode;

// An avatar that poses can be put on, from a binary mien.v1.Binding.
typedef struct MienRig MienRig;
MienStatus MienRigCreate(const void* binding, size_t size, MienRig** rig);
void MienRigDestroy(MienRig* rig);

// A room at one moment. Reuse it, and sampling allocates nothing.
typedef struct MienSample MienSample;
MienStatus MienSampleCreate(MienAxes axes, MienSample** sample);
void MienSampleDestroy(MienSample* sample);
// 0 until the room's first frame.
size_t MienSampleCount(const MienSample* sample);
// Poses a character on `rig`, or with NULL on the rig that its producer gave.
// What `character` points to lasts until the next call that is given `sample`.
MienStatus MienSamplePose(MienSample* sample, size_t index, const MienRig* rig,
                          MienCharacter* character);
// The same for an overlay, over all of the avatar's nodes in the glTF's order.
MienStatus MienSampleOverlay(MienSample* sample, size_t index,
                             const MienRig* rig, const MienAnimatedNode* nodes,
                             size_t node_count, MienCharacter* character);

// Turns one room's messages into poses, with no socket, thread or clock. Times
// are seconds on any steady clock.
typedef struct MienPlayback MienPlayback;
MienStatus MienPlaybackCreate(const char* room, MienPlayback** playback);
void MienPlaybackDestroy(MienPlayback* playback);
// Takes a binary mien.v1.WatchResponse or ConnectResponse. Safe on any bytes.
MienStatus MienPlaybackAdd(MienPlayback* playback, const void* message,
                           size_t size, double arrival_s);
MienStatus MienPlaybackSample(const MienPlayback* playback, double time_s,
                              MienSample* sample);

// The rest is in libmien_c alone, and needs gRPC.

// One stream to a server, which reconnects and resubscribes by itself.
typedef struct MienClient MienClient;
// `token` may be NULL. `tls_roots` is NULL for no TLS, empty for the system's
// certificates, or certificates in PEM.
MienStatus MienClientCreate(const char* address, const char* token,
                            const char* tls_roots, MienClient** client);
// No other call on it may be under way.
void MienClientDestroy(MienClient* client);
MienStatus MienClientWaitForConnection(MienClient* client);
MienStatus MienClientSetToken(MienClient* client, const char* token);

// These take the JSON form of a mien.v1.SendRequest. The first does not wait,
// and a refusal comes as a notice.
MienStatus MienClientSend(MienClient* client, const char* json);
MienStatus MienClientSendAndWait(MienClient* client, const char* json);
// As MienClientSend, in the binary form.
MienStatus MienClientSendBinary(MienClient* client, const void* request,
                                size_t size);

// Takes the JSON form of a mien.v1.WatchRequest.
MienStatus MienClientSubscribe(MienClient* client, const char* json);
MienStatus MienClientUnsubscribe(MienClient* client, const char* room);
// Takes the JSON form of a mien.v1.RigSource, and waits.
MienStatus MienClientBind(MienClient* client, const char* json, MienRig** rig);

// Seconds on the clock that MienClientSample takes.
double MienNow(void);
MienStatus MienClientSample(const MienClient* client, const char* room,
                            double time_s, MienSample* sample);

enum {
  kMienNoticeNone,
  // `text` is empty when the client has connected, or else why it is not.
  kMienNoticeConnection,
  // `text` is why the server refused a request.
  kMienNoticeError,
  // `text` is the JSON form of the message of this name.
  kMienNoticeRoster,
  kMienNoticeEvent,
  kMienNoticeSpeechAudio,
  kMienNoticeRoomClosed,
};
typedef struct MienNotice {
  int32_t kind;
  const char* room;
  // Of an event.
  uint64_t tick;
  const char* text;
} MienNotice;
// Takes the oldest of the last 4,096 notices. Its strings last until this
// thread's next call of it.
MienStatus MienClientPoll(MienClient* client, MienNotice* notice);

#ifdef __cplusplus
}
#endif

#endif  // MIEN_CLIENT_SDK_CPP_INCLUDE_MIEN_MIEN_H_
