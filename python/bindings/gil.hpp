// Leaving and retaking the GIL. These replace pybind11's guards, which abort the process if a daemon thread
// is in the core when Python exits. Here such a thread is stopped, and then sleeps until the process ends.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>

namespace rbfnet::python {

namespace py = pybind11;

/// While it lives, this thread does not hold the GIL.
class ReleaseGil {
 public:
  ReleaseGil();
  ~ReleaseGil();
  ReleaseGil(const ReleaseGil&) = delete;
  ReleaseGil& operator=(const ReleaseGil&) = delete;
};

/// Calls work() with the GIL released.
template <class Work>
auto without_gil(Work work) {
  const ReleaseGil release;
  return work();
}

/// Calls work() with the GIL, from the thread that released it. `work` must run Python code only through call().
void with_gil(const std::function<void()>& work);

/// The same for work that can be skipped, as it is once Python begins to exit. After the exit this throws.
void poll_with_gil(const std::function<void()>& work);

py::object call(py::handle function, const py::tuple& arguments);

/// Registers for Python's exit.
void watch_exit();

}  // namespace rbfnet::python
