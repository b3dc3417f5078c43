// A network's records in a model file.
#include "model/file/records.hpp"

namespace rbfnet {
namespace {

template <class Parameters, class Visit>
void for_each_record(Parameters& network, Visit visit) {
  visit("network.basis", network.hidden.basis);
  visit("network.centers", network.hidden.centers);
  visit("network.widths", network.hidden.widths);
  visit("network.scales", network.hidden.input.scales);
  visit("network.mixing", network.hidden.input.mixing);
  visit("network.normalize", network.hidden.normalize);
  visit("network.weights", network.weights);
  visit("network.bias", network.bias);
  visit("network.tail.degree", network.tail.degree);
  visit("network.tail.origin", network.tail.origin);
  visit("network.tail.axes", network.tail.axes);
  visit("network.tail.coefficients", network.tail.coefficients);
  visit("network.classes", network.classes);
  visit("network.link.scores", network.link.scores);
  visit("network.link.logits", network.link.logits);
  visit("network.feature_names", network.feature_names);
  visit("network.precision", network.precision);
}

// These two groups are there only if the network has them.
constexpr const char* kWarpKey = "network.warp.reaches";
constexpr const char* kErrorBarsKey = "network.error_bars.noise";

template <class AnyWarp, class Visit>
void for_each_warp_record(AnyWarp& warp, Visit visit) {
  visit("network.warp.origins", warp.origins);
  visit(kWarpKey, warp.reaches);
}

template <class AnyErrorBars, class Visit>
void for_each_error_record(AnyErrorBars& bars, Visit visit) {
  visit(kErrorBarsKey, bars.noise);
  visit("network.error_bars.growth", bars.growth);
  visit("network.error_bars.ignorance", bars.ignorance);
  visit("network.error_bars.reach", bars.reach);
  visit("network.error_bars.quantiles", bars.quantiles);
}

template <class Read>
Network read_network(const ModelFile& file, Read read) {
  return from_file([&] {
    NetworkParameters parameters;
    for_each_record(parameters, read);
    if (file.contains(kWarpKey)) for_each_warp_record(parameters.hidden.input.warp, read);
    if (file.contains(kErrorBarsKey)) for_each_error_record(parameters.error_bars, read);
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
  for_each_record(parameters, write);
  if (!parameters.hidden.input.warp.reaches.empty()) for_each_warp_record(parameters.hidden.input.warp, write);
  if (!parameters.error_bars.noise.empty()) for_each_error_record(parameters.error_bars, write);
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
