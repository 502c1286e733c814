#include <csignal>

#include "gmock/gmock.h"
#include "tests/server/support/messages.h"
#include "tests/server/support/wire.h"
#include "tests/support/process.h"
#include "tests/support/test_data.h"

namespace mien {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ServeTest, PrintsItsPortsKeepsTextOutOfLogsAndStopsOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Process server({"serve", "--grpc", "localhost:0", "--http", "127.0.0.1:0"});
    const std::string grpc =
        server.WaitForOutput(R"(gRPC (127\.0\.0\.1:[0-9]+),)");
    const std::string http = server.WaitForOutput("http://([0-9.:]+)\n");
    const auto wire = OpenGrpc(grpc, "/mien.v1.MienService/Connect");
    wire->Write(RequestBytes(
        SendTo("r\\n\\033[2J",
               std::string(kPairJoins) +
                   "inputs { transcript { id: 'a' text: 'secret' } }")));
    server.WaitForOutput("created");
    const auto viewer = OpenWebSocket(http);

    server.Signal(signal);
    EXPECT_EQ(server.Wait(), 0);
    EXPECT_EQ(server.out(),
              "Listening: gRPC " + grpc + ", studio http://" + http + "\n");
    EXPECT_THAT(server.err(), HasSubstr(R"("r\n\u001b[2J")"));
    EXPECT_THAT(server.err(), Not(HasSubstr("secret")));
  }
}

TEST(ServeTest, FlagsOutrankTheEnvironmentWhichOutranksTheFile) {
  const std::string file =
      WriteTempFile("mien.toml",
                    "\xef\xbb\xbf# Ours\r\n\r\nGRPC = \"127.0.0.2:0\"\r\nhttp "
                    "= \"127.0.0.2:0\"\r\nnode_name = \"filed\"\r\nallow-host "
                    "= [\"a.example\", \"b.example\"]\r\n");
  Process server(
      {"MIEN_CONFIG=" + file, "MIEN_GRPC=127.0.0.3:0", "MIEN_HTTP=127.0.0.3:0",
       MienBinary(), "serve", "--http", "127.0.0.4:0"},
      "env");
  server.WaitForOutput("gRPC 127.0.0.3:");
  const std::string http = server.WaitForOutput("http://(127.0.0.4:[0-9]+)\n");
  EXPECT_THAT(
      HttpExchange(http, "GET /none HTTP/1.0\r\nHost: b.example\r\n\r\n"),
      HasSubstr(" 404 "));

  for (const auto& [line, cause] :
       {std::pair("tick-rate = 500", "--tick-rate"),
        {"# Ours\rtick-rate = 500\r", "--tick-rate"},
        {"tickrate = 50", "\"tickrate\" is not a setting"}}) {
    Process refused({"serve", "--config", WriteTempFile("bad.toml", line)});
    EXPECT_EQ(refused.Wait(), 1);
    EXPECT_THAT(refused.err(), HasSubstr(cause));
  }
}

TEST(ServeTest, FailsWithTheCause) {
  Process server({"serve", "--grpc", "127.0.0.1:0", "--http", "8080"});
  EXPECT_EQ(server.Wait(), 1);
  EXPECT_THAT(server.err(), HasSubstr("\"8080\" is not HOST:PORT"));
  EXPECT_EQ(server.out(), "");
}

}  // namespace
}  // namespace mien
