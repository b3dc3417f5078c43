#include "gil.hpp"

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>
#include <utility>

namespace rbfnet::python {
namespace {

using namespace std::chrono_literals;

enum class Life { running, exiting, exited };
std::atomic<Life> python_life = Life::running;

std::atomic<int> threads_in_core = 0;
std::atomic<int> threads_polling = 0;
thread_local PyThreadState* released_state = nullptr;

// Up to 3.13, an exiting Python ends a thread that wants the GIL by pthread_exit, which unwinds its stack
// through destructors that need the GIL. Nothing else throws out of the C API. Python 3.14 also sleeps.
template <class Api>
auto or_sleep(Api api) {
  try {
    return api();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(1h);
  }
}

void leave_python() {
  ++threads_in_core;
  released_state = PyEval_SaveThread();
}

void enter_python() {
  --threads_in_core;
  or_sleep([] { PyEval_RestoreThread(std::exchange(released_state, nullptr)); });
}

// Not for ever: LAPACK cannot be cancelled, and a forked child counts threads that it does not have.
void wait_for_none(const std::atomic<int>& threads) {
  const auto deadline = std::chrono::steady_clock::now() + 5s;
  while (threads > 0 && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(1ms);
}

}  // namespace

ReleaseGil::ReleaseGil() { leave_python(); }
ReleaseGil::~ReleaseGil() { enter_python(); }

void with_gil(const std::function<void()>& work) {
  if (released_state == nullptr) throw std::logic_error("this thread has not released the GIL");
  enter_python();
  const struct Leave {
    ~Leave() { leave_python(); }
  } afterwards;
  work();
}

void poll_with_gil(const std::function<void()>& work) {
  ++threads_polling;
  const struct Done {
    ~Done() { --threads_polling; }
  } afterwards;
  if (python_life == Life::running) with_gil(work);
  if (python_life == Life::exited) throw std::runtime_error("Python has exited");
}

py::object call(py::handle function, const py::tuple& arguments) {
  PyObject* result = or_sleep([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

void watch_exit() {
  // A thread put to sleep within a poll would leave its OpenMP workers running, so polls end first.
  py::module_::import("atexit").attr("register")(py::cpp_function([] {
    python_life = Life::exiting;
    without_gil([] { wait_for_none(threads_polling); });
  }));
  // BLAS is about to free its buffers, so work that may be using them is cancelled.
  Py_AtExit([] {
    python_life = Life::exited;
    wait_for_none(threads_in_core);
  });
}

}  // namespace rbfnet::python
