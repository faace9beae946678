#pragma once

namespace test {

/// How often operator new has been called in this program.
long allocationCount();

}  // namespace test
