// The lab's requests under the sanitizers. tests/lab runs whole lessons, as WebAssembly.

#include <nlohmann/json.hpp>

#include "Support.h"
#include "lab/engine/Requests.h"

namespace test {
namespace {

nlohmann::json ask(const std::string& request) {
    return nlohmann::json::parse(lab::Requests().answer(request));
}

TEST(LabRequests, PointAtTheMistakeInALaw) {
    EXPECT_TRUE(ask(R"({"do": "checkLaw", "law": "C / 2"})").at("mistake").is_null());
    EXPECT_TRUE(ask(R"({"do": "checkLaw", "law": " "})").at("mistake").is_null());
    EXPECT_EQ(ask(R"({"do": "checkLaw", "law": "C / N"})").at("mistake").at("offset"), 4);
    EXPECT_EQ(ask(R"({"do": "checkLaw", "law": "R * α"})").at("mistake").at("offset"), 4);
}

TEST(LabRequests, AnswerAFailureWithItsCause) {
    for (const char* request : {"", R"({"do": "dance"})", R"({"do": "start", "scenarios": [{"version": 0}]})",
                                R"({"do": "apply", "side": 0, "change": {}})"}) {
        EXPECT_FALSE(ask(request).at("error").get<std::string>().empty()) << request;
    }
}

}  // namespace
}  // namespace test
