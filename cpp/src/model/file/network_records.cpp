// A network's records in a model file.
#include "model/file/records.hpp"
#include "model/parameter_list.hpp"

namespace rbfnet {
namespace {

template <class Read>
Network read_network(const ModelFile& file, Read read) {
  return from_file([&] {
    NetworkParameters parameters;
    for_each_basic_parameter(parameters, read);
    if (file.contains(kWarpKey)) for_each_warp_parameter(parameters.hidden.input.warp, read);
    if (file.contains(kErrorBarsKey)) for_each_error_parameter(parameters.error_bars, read);
    if (parameters.weights.rows() == 0) throw BadModelFile("the model file's network has no weights");
    return Network(std::move(parameters));
  });
}

}  // namespace

void ModelFile::set_network(const Network& network) {
  const auto owner = std::make_shared<Network>(network);
  const auto write = [&]<class Field>(const std::string& key, const Field& field) {
    if constexpr (std::same_as<Field, Matrix>) {
      set(key, SharedMatrix(owner, &field));
    } else {
      RecordWriter{*this}(key, field);
    }
  };
  records_.erase(kWarpKey);
  records_.erase(kErrorBarsKey);
  const NetworkParameters& parameters = network.parameters();
  for_each_basic_parameter(parameters, write);
  if (!parameters.hidden.input.warp.reaches.empty()) for_each_warp_parameter(parameters.hidden.input.warp, write);
  if (!parameters.error_bars.noise.empty()) for_each_error_parameter(parameters.error_bars, write);
}

Network ModelFile::network() const& { return read_network(*this, RecordReader{*this}); }

Network ModelFile::network() && {
  return read_network(*this, [this]<class Field>(const std::string& key, Field& field) {
    if constexpr (std::same_as<Field, Matrix>) {
      if (std::holds_alternative<Matrix>(record(key))) return std::swap(field, std::get<Matrix>(records_[key]));
    }
    RecordReader{*this}(key, field);
  });
}

}  // namespace rbfnet
