// Prediction and model files through the C++ API, on the problems of test_predict.py and test_overheads.py.
#include <cmath>
#include <filesystem>
#include <rbfnet/rbfnet.hpp>
#include <string>

#include "timing.hpp"

namespace {

using namespace rbfnet;

Network network_of(Index centers, Index features, Index outputs = 1, Basis basis = Basis::gaussian) {
  NetworkParameters parameters;
  parameters.hidden.centers = normal(centers, features);
  parameters.hidden.widths.assign(centers, std::sqrt(static_cast<double>(features) / 2));
  parameters.hidden.basis = basis;
  parameters.weights = normal(centers, outputs);
  return Network(std::move(parameters));
}

enum class Method { predict, activations, gradient };

struct Job {
  Index rows;
  Method method = Method::predict;
  bool by_columns = false;
  int threads = 0;
};

template <class T>
void time_job(const std::string& label, const Network& network, const Job& job) {
  const Index features = network.n_features();
  const Matrix values = normal(job.rows, features);
  const std::vector<T> data(values.data(), values.data() + values.size());
  const DataView x(data.data(), job.rows, features, job.by_columns ? 1 : features, job.by_columns ? job.rows : 1);
  const Index each = job.method == Method::activations
                         ? network.n_centers()
                         : network.n_outputs() * (job.method == Method::gradient ? features : 1);
  std::vector<T> out(job.rows * each);
  const Execution execution{.threads = job.threads};
  const int calls = job.rows < 100 ? 200 : 1;
  const double seconds = least_seconds(5, [&] {
    for (int call = 0; call < calls; ++call) {
      if (job.method == Method::predict) network.predict(x, out.data(), execution);
      if (job.method == Method::activations) network.activations(x, out.data(), execution);
      if (job.method == Method::gradient) network.gradient(x, out.data(), execution);
    }
  });
  std::printf("%s, float%zu, %td x %td, %td centers, %td outputs: %.4g ms\n", label.c_str(), 8 * sizeof(T), job.rows,
              features, network.n_centers(), network.n_outputs(), 1e3 * seconds / calls);
}

template <class T>
void time_passes() {
  for (const auto& [rows, features] :
       {std::pair{100'000, 1}, {100'000, 3}, {100'000, 16}, {50'000, 128}, {12'000, 784}, {10'000, 1000}}) {
    time_job<T>("predict", network_of(1024, features), {.rows = rows});
  }
  for (const char* basis : names_of(Basis{})) {
    time_job<T>(basis, network_of(1024, 16, 1, parse<Basis>("basis", basis)), {.rows = 50'000});
  }
  const Network usual = network_of(1024, 16);
  time_job<T>("predict", network_of(1024, 16, 100), {.rows = 50'000});
  time_job<T>("predict", network_of(10, 16, 100), {.rows = 50'000});
  time_job<T>("predict, column-major", usual, {.rows = 100'000, .by_columns = true});
  time_job<T>("predict, one thread", usual, {.rows = 100'000, .threads = 1});
  time_job<T>("predict", network_of(12, 16), {.rows = 1'000'000});
  time_job<T>("activations", usual, {.rows = 50'000, .method = Method::activations});
  for (const auto& [rows, outputs] : {std::pair{100'000, 1}, {10'000, 10}, {1, 1}, {1, 100}}) {
    time_job<T>("gradient", network_of(1024, 16, outputs), {.rows = rows, .method = Method::gradient});
  }
  for (const auto& [centers, features] : {std::pair{256, 8}, {20'000, 3}, {4096, 128}}) {
    time_job<T>("predict", network_of(centers, features), {.rows = 1});
  }
}

void time_files(Index centers, Index features) {
  const Network network = network_of(centers, features);
  const auto path = std::filesystem::temp_directory_path() / "rbfnet-bench.rbf";
  const double saving = least_seconds(7, [&] { save(network, path); });
  const double loading = least_seconds(7, [&] { load(path); });
  std::filesystem::remove(path);
  std::printf("save, load, %td x %td: %.4g, %.4g ms\n", centers, features, 1e3 * saving, 1e3 * loading);
}

}  // namespace

int main() {
  std::printf("%s, %d threads\n", instruction_set().c_str(), default_threads());
  time_passes<double>();
  time_passes<float>();
  for (const auto& [centers, features] : {std::pair{100, 8}, {2000, 16}, {20'000, 128}}) time_files(centers, features);
}
