#include "server/common/log.h"

#include "nlohmann/json.hpp"
#include "spdlog/async.h"
#include "spdlog/sinks/stdout_sinks.h"
#include "spdlog/spdlog.h"

namespace mien {
namespace {

void Log(spdlog::level::level_enum level, const char* event, LogFields fields) {
  if (!spdlog::should_log(level)) return;
  nlohmann::ordered_json object = {{"event", event}};
  for (const auto& [name, value] : fields) object[name] = value;
  // In ASCII, so that no text can steer a terminal. The pattern opens the
  // brace.
  spdlog::log(
      level, "{}",
      object.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)
          .substr(1));
}

}  // namespace

void LogInfo(const char* event, LogFields fields) {
  Log(spdlog::level::info, event, fields);
}

void LogWarning(const char* event, LogFields fields) {
  Log(spdlog::level::warn, event, fields);
}

void LogRoom(const char* event, const RoomKey& room) {
  LogInfo(event, {{"tenant", room.tenant}, {"room", room.id}});
}

void StartLog(const std::string& level) {
  const auto logger =
      spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("mien");
  logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)",
                      spdlog::pattern_time_type::utc);
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

}  // namespace mien
