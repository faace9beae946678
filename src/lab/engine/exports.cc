// The functions that the WebAssembly module offers.

#ifdef __EMSCRIPTEN__

#include <emscripten.h>
#include <malloc.h>

#include "lab/engine/Requests.h"

extern "C" {

/// The answer lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* answer(const char* request) {
    static lab::Requests requests;
    static std::string reply;
    reply = requests.answer(request);
    return reply.c_str();
}

EMSCRIPTEN_KEEPALIVE std::size_t bytesInUse() {
    return static_cast<std::size_t>(mallinfo().uordblks);
}
}

#endif
