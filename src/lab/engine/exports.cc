// The one function that the WebAssembly module offers.

#include "lab/engine/Requests.h"

/// The answer lasts until the next call.
extern "C" const char* answer(const char* request) {
    static lab::Requests requests;
    static std::string reply;
    reply = requests.answer(request);
    return reply.c_str();
}
