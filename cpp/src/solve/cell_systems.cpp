#include "solve/cell_systems.hpp"

#include "base/checks.hpp"
#include "compute/parallel.hpp"
#include "model/file/records.hpp"
#include "rbfnet/errors.hpp"

namespace rbfnet {
namespace {

constexpr Index kCellsPerTask = 32;
constexpr Index kTasksAtOnce = 256;

// Adds to the noise until rounding leaves the system positive definite.
std::unique_ptr<BlockSystem> system_of(const CellProblem& problem, std::span<const Index> points, Vector& noise) {
  PrecisionChoice precision{.least_pivot = 0};
  for (double jitter = 1e-14; jitter < 1; jitter *= 10) {
    if (auto system = BlockSystem::of(problem.terms, points, noise, precision)) return system;
    noise.array() += jitter;
  }
  throw NumericalError("the kernel matrix is not positive definite");
}

void solve_cell(const CellProblem& problem, Index cell, Matrix& results) {
  const auto first = problem.members.begin() + cell * problem.size;
  const std::vector<Index> members(first, first + problem.size);
  const std::span<const Index> points = members;
  Vector noise = problem.noise(points);
  const auto system = system_of(problem, points, noise);
  auto own = transposed(results).middleCols(cell * problem.size, problem.size);
  own.topRows(problem.targets.cols()) = system->solve(problem.targets(points, Eigen::placeholders::all)).transpose();
  std::vector<Index> wanted;
  for (Index i = 0; i < problem.size; ++i) {
    if (problem.wanted[points[i]] > 0) wanted.push_back(i);
  }
  const Vector diagonal = system->inverse_diagonal(wanted);
  for (Index i = 0; i < diagonal.size(); ++i)
    own(problem.targets.cols(), wanted[i]) = std::max(1 / diagonal[i] - noise[wanted[i]], 0.0);
}

// With only the points that these cells have.
std::string task_for(const CellProblem& problem, Index first_cell, Index count) {
  const auto first = problem.members.begin() + first_cell * problem.size;
  std::vector<std::int64_t> members(first, first + count * problem.size);
  std::vector<Index> used(members.begin(), members.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (std::int64_t& member : members) member = std::ranges::lower_bound(used, member) - used.begin();

  ModelFile task;
  const RecordWriter write{task};
  const auto write_rows = [&](const std::string& key, const ConstBlock<>& values) {
    write(key, to_matrix(values(std::span<const Index>(used), Eigen::placeholders::all)));
  };
  write("members", members);
  write("size", problem.size);
  write_rows("targets", problem.targets);
  write_rows("noise", problem.noise);
  write_rows("wanted", problem.wanted);
  for (std::size_t t = 0; t < problem.terms.size(); ++t) {
    write_rows(text("coordinates.", t), problem.terms[t].coordinates);
    write(text("basis.", t), problem.terms[t].basis);
    write(text("variance.", t), problem.terms[t].variance);
  }
  return task.to_bytes();
}

CellProblem problem_of(const ModelFile& task) {
  const RecordReader read{task};
  const auto rows = [&](const std::string& key) { return to_dense(task.get<Matrix>(key)); };
  CellProblem problem{};
  read("members", problem.members);
  read("size", problem.size);
  problem.targets = rows("targets");
  problem.noise = rows("noise");
  problem.wanted = rows("wanted");
  for (int t = 0; task.contains(text("basis.", t)); ++t) {
    RadialTerm& term = problem.terms.emplace_back();
    term.coordinates = rows(text("coordinates.", t));
    read(text("basis.", t), term.basis);
    read(text("variance.", t), term.variance);
  }
  return problem;
}

}  // namespace

Matrix solve_cells(const CellProblem& problem, const Workers& workers) {
  const Index cells = std::ssize(problem.members) / problem.size;
  Matrix results(std::ssize(problem.members), problem.targets.cols() + 1);
  double* next = results.data();
  for (Index done = 0; done < cells; done += kTasksAtOnce * kCellsPerTask) {
    const Index end = std::min(cells, done + kTasksAtOnce * kCellsPerTask);
    if (!workers) {
      parallel_for(end - done, [&](Index cell) { solve_cell(problem, done + cell, results); });
    } else {
      std::vector<std::string> tasks;
      for (Index first = done; first < end; first += kCellsPerTask)
        tasks.push_back(task_for(problem, first, std::min(kCellsPerTask, end - first)));
      const CallersCode callers;
      for (const std::string& bytes : workers(tasks)) {
        const ModelFile answer = ModelFile::from_bytes(bytes);
        next = std::copy_n(answer.get<Matrix>("results").data(), answer.get<Matrix>("results").size(), next);
      }
    }
    report_progress({.stage = "cells", .done = end, .total = cells});
  }
  return results;
}

std::string solve_cell_task(std::string_view task) {
  ModelFile answer;
  answer.set("results", solve_cells(problem_of(ModelFile::from_bytes(task)), {}));
  return answer.to_bytes();
}

}  // namespace rbfnet
