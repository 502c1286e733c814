#ifndef MIEN_SERVER_SESSION_REQUEST_H_
#define MIEN_SERVER_SESSION_REQUEST_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "mien/v1/service.pb.h"
#include "server/session/backend.h"
#include "server/session/connection.h"
#include "services/room/room.h"
#include "services/speech/prepare/speech_desk.h"

namespace mien {

// One request on its way from bytes to a reply. One thread has it at a time.
class Request {
 public:
  // The arguments are those of Connection::OnMessage.
  Request(Method method, std::string bytes, size_t size, const Limits& limits);

  // Whether Prepare would hold up a thread that writes frames.
  bool is_slow() const;
  // Does all of the work that needs no room. For some kinds that is everything.
  void Prepare(const Backend& backend);
  // Whether, after Prepare, it needs its room's desk before the room.
  bool has_speech() const;
  // A refusal shows in `status`, and leaves the request for the caller to
  // finish.
  void PrepareSpeech(SpeechDesk& desk, double now_s);
  // What the desk must take back if the room refuses it.
  const SpeechDesk::Receipt& receipt() const { return receipt_; }
  // Empty for a request that is for no room.
  const std::string& room() const;

  // A single request of any other method appears here as a ConnectRequest.
  const v1::ConnectRequest& message() const { return message_; }
  const std::vector<PreparedInput>& inputs() const { return inputs_; }
  size_t size() const { return size_; }

  v1::Reply& reply() { return *response_.mutable_replies(0); }
  const absl::Status& status() const { return status_; }
  void Finish(const absl::Status& status);
  bool finished() const { return finished_; }
  // What to write once it has finished. Null for nothing.
  Piece Response();

 private:
  absl::Status Parse();
  absl::Status Load(const Backend& backend);
  absl::Status LoadInputs(const Backend& backend);
  void Refuse(const absl::Status& status);

  const Method method_;
  const Limits& limits_;
  // Emptied by parsing.
  std::string bytes_;
  const size_t size_;
  v1::ConnectRequest message_;
  std::vector<PreparedInput> inputs_;
  SpeechDesk::Receipt receipt_;
  v1::ConnectResponse response_;
  absl::Status status_;
  bool finished_ = false;
};

}  // namespace mien

#endif  // MIEN_SERVER_SESSION_REQUEST_H_
