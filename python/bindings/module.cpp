// The extension module rbfnet._core, which only the package itself uses.
#include <pybind11/stl/filesystem.h>

#include <filesystem>
#include <utility>

#include "base/checks.hpp"
#include "base/memory.hpp"
#include "bindings.hpp"
#include "rbfnet/errors.hpp"

namespace rbfnet::python {
namespace {

thread_local int this_threads_default = 0;

template <Element T>
DataView typed_view(const py::array& array) {
  constexpr Index kSize = sizeof(T);
  const bool column = array.ndim() == 1;
  return DataView(static_cast<const T*>(array.data()), array.shape(0), column ? 1 : array.shape(1),
                  array.strides(0) / kSize, column ? 1 : array.strides(1) / kSize);
}

void translate(std::exception_ptr error) {
  try {
    std::rethrow_exception(std::move(error));
  } catch (const TooLarge& cause) {
    py::set_error(PyExc_MemoryError, cause.what());
  } catch (const std::bad_alloc&) {
    const MemoryLimit limit = tightest_memory_limit();
    const std::string message = text("The job needs more memory than it can get: ", limit.describe(),
                                     ". Use fewer rows, centers or threads, or allow more memory.");
    py::set_error(PyExc_MemoryError, message.c_str());
  } catch (const BadModelFile& cause) {
    py::set_error(PyExc_ValueError, cause.what());
  } catch (const NumericalError& cause) {
    py::set_error(py::module_::import("numpy.linalg").attr("LinAlgError"), cause.what());
  } catch (const std::filesystem::filesystem_error& cause) {
    const std::error_condition as_errno = cause.code().default_error_condition();
    const py::object path = py::str(py::cast(cause.path1()));
    py::set_error(PyExc_OSError, py::make_tuple(as_errno.value(), cause.code().message(), path));
  }
}

}  // namespace

DataView view_of(const py::array& array) {
  if ((array.ndim() == 1 || array.ndim() == 2) && (array.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_) != 0) {
    std::optional<DataView> view;
    const auto try_as = [&]<class T>(T) {
      if (py::isinstance<py::array_t<T>>(array)) view = typed_view<T>(array);
      return view.has_value();
    };
    std::apply([&](auto... type) { return (try_as(type) || ...); }, ElementTypes{});
    if (view) return *view;
  }
  throw py::type_error("expected an aligned, native array of numbers of 1 or 2 dimensions");
}

DataView view_of_rows(py::handle rows) {
  if (py::isinstance<py::array>(rows)) return view_of(py::reinterpret_borrow<py::array>(rows));
  const auto values = span_of<double>(rows.attr("values"));
  const auto columns = span_of<std::int32_t>(rows.attr("columns"));
  const auto starts = span_of<std::int64_t>(rows.attr("starts"));
  require(!starts.empty() && starts.back() <= std::min(std::ssize(values), std::ssize(columns)),
          "the sparse matrix is inconsistent");
  return SparseRows{values.data(), columns.data(), starts.data(), std::ssize(starts) - 1,
                    rows.attr("width").cast<Index>()};
}

int exchange_default_threads(int threads) { return std::exchange(this_threads_default, threads); }

Execution execution_of(int threads, py::handle on_progress) {
  if (threads == 0) threads = this_threads_default;
  return {.threads = threads, .on_progress = [on_progress](const Progress& progress) {
            poll_with_gil([&] {
              if (PyErr_CheckSignals() != 0) throw py::error_already_set();
              if (on_progress.is_none()) return;
              call(on_progress, py::make_tuple(progress.stage, progress.done, progress.total, progress.loss));
            });
          }};
}

py::dict to_dict(const Report& report) {
  py::dict fields;
  for_each_field(report, [&](const char* key, const auto& value) { fields[key] = value; });
  return fields;
}

}  // namespace rbfnet::python

PYBIND11_MODULE(_core, module) {
  using namespace rbfnet;
  using namespace rbfnet::python;
  py::register_local_exception_translator(translate);
  watch_exit();
  module.attr("version") = RBFNET_VERSION;
  module.def("instruction_set", &instruction_set);
  module.def("instruction_sets", &instruction_sets);
  module.def("use_instruction_set", &use_instruction_set);
  module.def("default_threads", &default_threads);
  module.def("set_cpu_quota", &set_cpu_quota);
  bind_blas(module);
  bind_network(module);
  bind_model_file(module);
  bind_fit(module);
  bind_descent(module.def_submodule("descent"));
  bind_online(module.def_submodule("online"));
  bind_shards(module.def_submodule("shards"));
  bind_interpolate(module.def_submodule("interpolate"));
}
