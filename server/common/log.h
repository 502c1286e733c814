#ifndef MIEN_SERVER_COMMON_LOG_H_
#define MIEN_SERVER_COMMON_LOG_H_

#include <initializer_list>
#include <string>
#include <utility>

#include "server/common/room_key.h"

namespace mien {

// The log has one JSON object on each line. No token or transcript goes in it.

using LogFields = std::initializer_list<std::pair<const char*, std::string>>;

void LogInfo(const char* event, LogFields fields = {});
void LogWarning(const char* event, LogFields fields = {});
void LogRoom(const char* event, const RoomKey& room);

// Sends the log to standard error, by way of a thread, so that a log that
// nobody is reading holds up no tick. `level` is "info", "warning" or "off".
void StartLog(const std::string& level);

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_LOG_H_
