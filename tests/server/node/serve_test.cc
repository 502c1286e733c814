#include <csignal>

#include "gmock/gmock.h"
#include "tests/server/support/messages.h"
#include "tests/server/support/wire.h"
#include "tests/support/process.h"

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
    EXPECT_THAT(server.err(), HasSubstr(R"("r\n\x1b[2J")"));
    EXPECT_THAT(server.err(), Not(HasSubstr("secret")));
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
