// Fits on rows that Python holds in shards elsewhere.
#include "compute/parallel.hpp"
#include "data/sharded_rows.hpp"
#include "train/fit/fit.hpp"
#include "training.hpp"

namespace rbfnet::python {
namespace {

template <class Work>
auto in_scope(const Execution& execution, Work work) {
  return without_gil([&] {
    const ExecutionScope scope(execution);
    return work();
  });
}

py::tuple fit_shards(py::handle ask, py::handle share_out, const py::dict& given, int threads, py::handle on_progress) {
  const FitOptions options = options_of(given);
  const Fitted fitted = in_scope(execution_of(threads, on_progress), [&] {
    const ShardedRows rows(
        [ask](const std::string& question) {
          std::string answer;
          with_gil([&] { answer = call(ask, py::make_tuple(py::bytes(question))).cast<std::string>(); });
          return answer;
        },
        options.feature_names);
    return fit_rows(rows, options, [share_out](const std::vector<std::string>& tasks) {
      std::vector<std::string> answers;
      with_gil([&] {
        py::list each;
        for (const std::string& task : tasks) each.append(py::bytes(task));
        answers = call(share_out, py::make_tuple(each)).cast<std::vector<std::string>>();
      });
      return answers;
    });
  });
  return py::make_tuple(fitted.network, to_dict(fitted.report));
}

}  // namespace

void bind_shards(py::module_ module) {
  module.def("fit", &fit_shards);
  module.def("exchange_default_threads", &exchange_default_threads);
  module.def("answer", [](std::string_view question, py::handle training, Index position, int threads) {
    const Dataset data = dataset_of(training);
    return py::bytes(in_scope(execution_of(threads), [&] { return answer_for_shard(question, data, position); }));
  });
  module.def("solve_cells", [](std::string_view task, int threads) {
    return py::bytes(in_scope(execution_of(threads), [&] { return solve_cell_task(task); }));
  });
  module.def("merge", [](std::string_view earlier, std::string_view later) {
    return py::bytes(in_scope(execution_of(1), [&] { return merge_answers(earlier, later); }));
  });
}

}  // namespace rbfnet::python
