// The BLAS table filled from SciPy, so that the package needs no BLAS of its own.
#include <bit>

#include "bindings.hpp"
#include "compute/blas/table.hpp"

namespace rbfnet {
namespace python {
namespace {

BlasTable& scipy_table() {
  static BlasTable table;
  return table;
}

template <auto kRoutine>
struct Member {};

BlasTable scipy_routines{};

// MKL and Accelerate keep a limit for each thread, which Python cannot set on OpenMP's workers. So it
// is set around each call. To both, 1 means one thread. MKL has no `get`: its `set` returns the old limit.
int (*set_local_limit)(int) = nullptr;
int (*get_local_limit)() = nullptr;

template <auto kRoutine, class... Arguments>
void on_this_thread(Arguments... arguments) {
  const int known = get_local_limit != nullptr ? get_local_limit() : 0;
  const int returned = set_local_limit(1);
  (scipy_routines.*kRoutine)(arguments...);
  set_local_limit(get_local_limit != nullptr ? known : returned);
}

// The limits' functions come as addresses, or 0.
void load_blas(const py::dict& capsules, std::uintptr_t set_limit, std::uintptr_t get_limit) {
  set_local_limit = std::bit_cast<decltype(set_local_limit)>(set_limit);
  get_local_limit = std::bit_cast<decltype(get_local_limit)>(get_limit);
  BlasTable table{};
  table.provider = "SciPy";
  const auto take = [&]<auto kRoutine>(const std::string& routine, Member<kRoutine>) {
    const auto capsule = capsules[routine.c_str()].cast<py::capsule>();
    // A capsule is named after its C signature.
    if (std::string_view(capsule.name()).find(" int *") == std::string_view::npos) {
      throw py::import_error("SciPy's " + routine + " does not take 32-bit integers: " + capsule.name());
    }
    auto& own = scipy_routines.*kRoutine;
    own = reinterpret_cast<std::remove_reference_t<decltype(own)>>(capsule.get_pointer());
    table.*kRoutine = own;
    if (set_limit != 0) table.*kRoutine = &on_this_thread<kRoutine>;
  };
  take("dgemm", Member<&BlasTable::gemm>());
  take("dgemv", Member<&BlasTable::gemv>());
  take("dsyrk", Member<&BlasTable::syrk>());
  take("dtrsm", Member<&BlasTable::trsm>());
  take("dgesdd", Member<&BlasTable::gesdd>());
  take("dsyevd", Member<&BlasTable::syevd>());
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
