// The BLAS table filled from SciPy, so that the package needs no BLAS of its own.
#include "bindings.hpp"
#include "compute/blas/table.hpp"

namespace rbfnet {
namespace python {
namespace {

BlasTable& scipy_table() {
  static BlasTable table;
  return table;
}

void load_blas(const py::dict& capsules) {
  const auto take = [&]<class Function>(const std::string& routine, Function*& pointer) {
    const auto capsule = capsules[routine.c_str()].cast<py::capsule>();
    // A capsule is named after its C signature.
    if (std::string_view(capsule.name()).find(" int *") == std::string_view::npos) {
      throw py::import_error("SciPy's " + routine + " does not take 32-bit integers: " + capsule.name());
    }
    pointer = reinterpret_cast<Function*>(capsule.get_pointer());
  };
  BlasTable table{};
  table.provider = "SciPy";
  take("dgemm", table.gemm);
  take("dgemv", table.gemv);
  take("dsyrk", table.syrk);
  take("dtrsm", table.trsm);
  take("dgesdd", table.gesdd);
  take("dsyevd", table.syevd);
  scipy_table() = std::move(table);
}

}  // namespace

void bind_blas(py::module_& module) { module.def("load_blas", &load_blas); }

}  // namespace python

BlasTable linked_blas() {
  if (python::scipy_table().provider.empty()) throw std::logic_error("training must run inside _runtime.training()");
  return python::scipy_table();
}

}  // namespace rbfnet
