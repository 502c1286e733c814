#include <atomic>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "proto/codec/status_macros.h"
#include "server/rooms/room_host.h"
#include "server/session/connection.h"
#include "server/session/heartbeats.h"
#include "server/session/loader.h"
#include "server/session/outbox.h"
#include "server/session/request.h"
#include "server/session/speech_desks.h"

namespace mien {
namespace {

ProducerId NewProducerId() {
  static std::atomic<ProducerId> last = kNoConnection;
  return ++last;
}

// One client's stream or call, on any transport. Requests wait, are prepared,
// go to their rooms and are answered, all in the order that they came.
class Session final : public Connection,
                      public std::enable_shared_from_this<Session> {
 public:
  Session(Method method, const Backend& backend, Loop& loop, Link& link)
      : method_(method),
        backend_(backend),
        limits_(backend.limits),
        loop_(loop),
        link_(&link) {}

  void Start() override {
    outbox_ = std::make_shared<Outbox>(
        limits_, [&loop = loop_, weak = weak_from_this()] {
          loop.Post([weak] {
            if (const auto self = weak.lock()) self->Advance();
          });
        });
    last_heard_ = backend_.clock();
    // The first heartbeat tells the client that the stream is open.
    heartbeat_due_ = method_ == Method::kConnect;
    loop_.Add(shared_from_this());
    Advance();
  }

  void OnMessage(std::string bytes, size_t size) override {
    if (!link_) return;
    reading_ = false;
    reads_done_ = method_ != Method::kConnect;
    last_heard_ = backend_.clock();
    auto request =
        std::make_shared<Request>(method_, std::move(bytes), size, limits_);
    // An echo does not wait its turn: it says how far the client has read.
    if (request->message().has_heartbeat()) Echo(*request);
    open_bytes_ += size;
    waiting_.push_back(std::move(request));
    Advance();
  }

  void OnReadsDone() override {
    if (method_ != Method::kConnect) {
      return End(absl::InvalidArgumentError("the call has no request"));
    }
    reads_done_ = true;
    heartbeats_.ExpectNoEchoes();
    outbox_->WithholdFrames(false);
    Advance();
  }

  void OnWritten() override {
    writing_.clear();
    Advance();
  }

  void OnPulse() override {
    const Duration overdue = backend_.clock() - limits_.peer_timeout;
    if (!writing_.empty() && write_began_ < overdue) {
      return End(absl::DeadlineExceededError("the client stopped reading"));
    }
    if (heartbeats_.client_echoes() && reading_ && last_heard_ < overdue) {
      return End(
          absl::DeadlineExceededError("the client stopped echoing heartbeats"));
    }
    const bool missed = heartbeat_due_;
    heartbeat_due_ = method_ == Method::kConnect || !subscriptions_.empty();
    // On a stream with frames it goes with the next, at no cost of a write.
    if (missed || subscriptions_.empty() || heartbeats_.client_is_behind()) {
      Advance();
    }
  }

  void End(const absl::Status& status) override {
    if (!link_) return;
    const auto self = shared_from_this();
    outbox_->Clear();
    for (const auto& [room, subscriber] : subscriptions_)
      Drop(room, subscriber);
    subscriptions_.clear();
    if (producer_ != kNoConnection) backend_.rooms.ProducerGone(producer_);
    loop_.Remove(self);
    std::exchange(link_, nullptr)->Close(status);
  }

 private:
  using RequestPtr = std::shared_ptr<Request>;

  // Does whatever has become possible.
  void Advance() {
    const auto self = shared_from_this();
    while (link_ && (Answer() || Begin() || Write())) {
    }
    if (!link_) return;
    if (!reads_done_) {
      ReadIfThereIsRoom();
    } else if (waiting_.empty() && begun_.empty() && writing_.empty() &&
               subscriptions_.empty()) {
      End(absl::OkStatus());
    }
  }

  void ReadIfThereIsRoom() {
    if (reading_ || waiting_.size() + begun_.size() >= limits_.open_requests ||
        open_bytes_ >= limits_.open_request_bytes) {
      return;
    }
    reading_ = true;
    last_heard_ = backend_.clock();
    link_->Read();
  }

  bool Write() {
    if (!writing_.empty()) return false;
    if (std::exchange(heartbeat_due_, false)) {
      writing_.push_back(heartbeats_.Next());
      outbox_->WithholdFrames(heartbeats_.client_is_behind());
    }
    outbox_->Take(writing_);
    if (writing_.empty()) return false;
    write_began_ = backend_.clock();
    link_->Write(writing_);
    return true;
  }

  // Replies to the oldest request, if it has finished.
  bool Answer() {
    if (begun_.empty() || !begun_.front()->finished()) return false;
    const RequestPtr request = std::move(begun_.front());
    begun_.pop_front();
    open_bytes_ -= request->size();
    if (method_ != Method::kConnect && !request->status().ok()) {
      End(request->status());
    } else if (Piece response = request->Response()) {
      outbox_->AddReply(std::move(response));
    }
    return true;
  }

  // Starts on the next request, unless the client is not reading its replies.
  bool Begin() {
    if (waiting_.empty() || loading_ ||
        outbox_->reply_bytes() > limits_.unsent_reply_bytes) {
      return false;
    }
    Request& request = *waiting_.front();
    if (!request.finished() && request.is_slow()) {
      loading_ = true;
      backend_.loader.Post([self = shared_from_this(), &request] {
        request.Prepare(self->backend_);
        self->loop_.Post([self] { self->OnLoaded(); });
      });
      return false;
    }
    if (!request.finished()) request.Prepare(backend_);
    DispatchNext();
    return true;
  }

  void OnLoaded() {
    if (!link_) return;
    loading_ = false;
    DispatchNext();
    Advance();
  }

  void DispatchNext() {
    const RequestPtr& request =
        begun_.emplace_back(std::move(waiting_.front()));
    waiting_.pop_front();
    if (request->finished()) return;
    if (const auto held = held_.find(request->room()); held != held_.end()) {
      held->second.push_back(request);
    } else if (request->has_speech()) {
      held_[request->room()].push_back(request);
      PrepareSpeech(request);
    } else {
      Pass(request);
    }
  }

  void Pass(const RequestPtr& request) {
    absl::Status status = request->status();
    if (status.ok()) status = Dispatch(request);
    if (!status.ok()) request->Finish(status);
  }

  void PrepareSpeech(const RequestPtr& request) {
    backend_.speech.Post(request->room(), [self = shared_from_this(), request](
                                              SpeechDesk& desk, double now_s) {
      request->PrepareSpeech(desk, now_s);
      self->loop_.Post(
          [self, request] { self->OnSpeechPrepared(request->room()); });
    });
  }

  // Passes on a room's held requests, up to the next that has speech.
  void OnSpeechPrepared(const std::string& room) {
    if (!link_) return;
    std::deque<RequestPtr>& held = held_[room];
    do {
      Pass(held.front());
      held.pop_front();
    } while (!held.empty() && !held.front()->has_speech());
    if (held.empty()) {
      held_.erase(room);
    } else {
      PrepareSpeech(held.front());
    }
    Advance();
  }

  void UndoSpeech(const RequestPtr& request) {
    if (request->receipt().empty()) return;
    backend_.speech.Post(request->room(), [request](SpeechDesk& desk, double) {
      desk.Undo(request->receipt());
    });
  }

  // Finishes the request, now or when its room has answered, or refuses it.
  absl::Status Dispatch(const RequestPtr& request) {
    const v1::ConnectRequest& message = request->message();
    RoomHost& rooms = backend_.rooms;
    switch (message.kind_case()) {
      case v1::ConnectRequest::kSend:
        if (method_ == Method::kConnect && producer_ == kNoConnection) {
          producer_ = NewProducerId();
        }
        rooms.Send(message.send().room(), request->inputs(), producer_,
                   request->reply(),
                   Finisher(request, [this, request] { UndoSpeech(request); }));
        return absl::OkStatus();
      case v1::ConnectRequest::kSubscribe:
        return Subscribe(request);
      case v1::ConnectRequest::kListRooms:
        rooms.ListRooms(request->reply(), Finisher(request));
        return absl::OkStatus();
      case v1::ConnectRequest::kGetSettings:
        MIEN_RETURN_IF_ERROR(CheckId(message.get_settings().room(), "room"));
        rooms.GetSettings(message.get_settings().room(),
                          message.get_settings().id(), request->reply(),
                          Finisher(request));
        return absl::OkStatus();
      case v1::ConnectRequest::kUnsubscribe:
        MIEN_RETURN_IF_ERROR(CheckId(message.unsubscribe().room(), "room"));
        if (!Unsubscribe(message.unsubscribe().room())) {
          return absl::NotFoundError(
              absl::StrCat("room: this stream is not subscribed to \"",
                           message.unsubscribe().room(), "\""));
        }
        break;
      case v1::ConnectRequest::KIND_NOT_SET:
        return absl::InvalidArgumentError(
            "kind: the request has none that this server knows");
      case v1::ConnectRequest::kBind:
      case v1::ConnectRequest::kReadConversation:
      case v1::ConnectRequest::kHeartbeat:
      case v1::ConnectRequest::kPing:
        break;
    }
    request->Finish(absl::OkStatus());
    return absl::OkStatus();
  }

  // Brings a worker's answer back to this thread.
  RoomHost::Done Finisher(RequestPtr request,
                          std::function<void()> on_error = nullptr) {
    return [self = shared_from_this(), request = std::move(request),
            on_error = std::move(on_error)](const absl::Status& status) {
      self->loop_.Post([self, request, on_error, status] {
        if (!status.ok() && on_error) on_error();
        request->Finish(status);
        self->Advance();
      });
    };
  }

  absl::Status Subscribe(const RequestPtr& request) {
    const v1::WatchRequest& watch = request->message().subscribe();
    const std::string& room = watch.room();
    MIEN_RETURN_IF_ERROR(CheckId(room, "room"));
    Unsubscribe(room);
    if (subscriptions_.size() >= limits_.subscriptions_per_stream) {
      return absl::ResourceExhaustedError(
          absl::StrCat("room: this stream already has its limit of ",
                       limits_.subscriptions_per_stream, " subscriptions"));
    }
    const auto subscriber = subscriptions_[room] = outbox_->Subscribe(watch);
    backend_.rooms.Subscribe(
        room, subscriber, Finisher(request, [this, room, subscriber] {
          const auto found = subscriptions_.find(room);
          if (found != subscriptions_.end() && found->second == subscriber)
            Unsubscribe(room);
        }));
    return absl::OkStatus();
  }

  // False if there was no such subscription.
  bool Unsubscribe(const std::string& room) {
    const auto entry = subscriptions_.extract(room);
    if (entry) Drop(room, entry.mapped());
    return !entry.empty();
  }

  void Drop(const std::string& room,
            const std::shared_ptr<Subscriber>& subscriber) {
    outbox_->Unsubscribe(*subscriber);
    backend_.rooms.Unsubscribe(room, subscriber);
  }

  void Echo(Request& request) {
    request.Finish(heartbeats_.Echo(request.message().heartbeat().sequence()));
    outbox_->WithholdFrames(heartbeats_.client_is_behind());
  }

  const Method method_;
  const Backend& backend_;
  const Limits& limits_;
  Loop& loop_;
  // Null once the session has ended.
  Link* link_;
  // A single call has none, so what it says outlasts it.
  ProducerId producer_ = kNoConnection;
  absl::flat_hash_map<std::string, std::shared_ptr<Subscriber>> subscriptions_;

  bool reading_ = false;
  bool reads_done_ = false;
  Duration last_heard_{};
  std::deque<RequestPtr> waiting_;
  // Whether the loader has the first of `waiting_`.
  bool loading_ = false;
  std::deque<RequestPtr> begun_;
  // By room, those of `begun_` that wait behind the first one's speech. Other
  // rooms' requests go past them.
  absl::flat_hash_map<std::string, std::deque<RequestPtr>> held_;
  size_t open_bytes_ = 0;

  std::shared_ptr<Outbox> outbox_;
  // The write in flight.
  std::vector<Piece> writing_;
  Duration write_began_{};
  Heartbeats heartbeats_{limits_};
  bool heartbeat_due_ = false;
};

}  // namespace

std::shared_ptr<Connection> NewSession(Method method, const Backend& backend,
                                       Loop& loop, Link& link) {
  return std::make_shared<Session>(method, backend, loop, link);
}

}  // namespace mien
