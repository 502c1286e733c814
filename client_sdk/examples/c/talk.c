// Has a character say a line, and prints its pose in Unity's axes.
// Usage: talk MIEN_ADDRESS

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#include "mien/mien.h"

static void Check(MienStatus status) {
  if (status == 0) return;
  fprintf(stderr, "talk: %s\n", MienLastError());
  exit(1);
}

int main(int argc, char** argv) {
  MienClient* client;
  MienSample* sample;
  Check(MienClientCreate(argc > 1 ? argv[1] : "127.0.0.1:50051",
                         getenv("MIEN_TOKEN"), NULL, &client));
  Check(MienSampleCreate(kMienAxesUnity, &sample));
  Check(MienClientWaitForConnection(client));
  Check(MienClientSubscribe(client, "{\"room\": \"c\"}"));
  Check(MienClientSendAndWait(
      client,
      "{\"room\": \"c\", \"inputs\": ["
      "{\"join\": {\"id\": \"ann\", \"rig\": {\"avatar\": \"builtin/0\"}}},"
      "{\"speak\": {\"id\": \"ann\", \"text\": \"Hello from C.\"}}]}"));

  MienCharacter ann = {0};
  for (int ended = 0; !ended;) {
    thrd_sleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    MienNotice notice;
    while (MienClientPoll(client, &notice) == 0 &&
           notice.kind != kMienNoticeNone) {
      if (notice.kind == kMienNoticeConnection && *notice.text)
        return fprintf(stderr, "talk: %s\n", notice.text), 1;
      if (strstr(notice.text, "SPEECH_STATE_ENDED")) ended = 1;
    }
    Check(MienClientSample(client, "c", MienNow(), sample));
    // An engine sets its avatar's nodes and morphs from `ann` here.
    if (MienSampleCount(sample) > 0)
      Check(MienSamplePose(sample, 0, NULL, &ann));
  }
  printf("%s spoke, with %zu nodes and %zu morphs\n", ann.id, ann.node_count,
         ann.morph_count);
  printf("%s at %.2f m\n", ann.nodes[0].name, ann.nodes[0].translation.y);
  MienSampleDestroy(sample);
  MienClientDestroy(client);
  return 0;
}
