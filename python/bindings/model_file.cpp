// ModelFile. The package keeps what only Python needs in text records.
#include "rbfnet/model_file.hpp"

#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"

namespace rbfnet::python {
namespace {

// Afterwards the file shares its matrices with the network.
Network network_of(ModelFile& file) {
  Network network = std::move(file).network();
  file.set_network(network);  // NOLINT(bugprone-use-after-move)
  return network;
}

}  // namespace

void bind_model_file(py::module_& module) {
  const py::call_guard<ReleaseGil> no_gil;
  py::class_<ModelFile>(module, "ModelFile")
      .def(py::init<const Network&>())
      .def("network", &network_of, no_gil)
      .def("__contains__", &ModelFile::contains)
      .def("text", &ModelFile::get_one<std::string>)
      .def("set_text",
           [](ModelFile& file, const std::string& key, const std::string& text) { file.set(key, std::vector{text}); })
      .def("to_bytes", [](const ModelFile& file) { return py::bytes(file.to_bytes()); })
      .def_static("from_bytes", &ModelFile::from_bytes)
      .def("write", &ModelFile::write, no_gil)
      .def_static("read", &ModelFile::read, no_gil);
}

}  // namespace rbfnet::python
