#include "train/fit/assessment.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "calibrate/calibration.hpp"
#include "calibrate/error_measurement.hpp"
#include "rbfnet/descent_options.hpp"

namespace rbfnet {
namespace {

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string all;
  for (const std::string& word : words) all.append(all.empty() ? "" : separator).append(word);
  return all;
}

// "a, b, c and 4 more"
std::string listed(const std::vector<std::string>& words) {
  constexpr std::size_t kMost = 4;
  if (words.size() <= kMost) return joined(words, ", ");
  return text(joined({words.begin(), words.begin() + kMost - 1}, ", "), " and ", words.size() - kMost + 1, " more");
}

std::string terms_of(const Kernel& kernel, const Recipe& recipe, const std::vector<std::string>& names) {
  // Several features may come from one column.
  const auto add_name = [&](std::vector<std::string>& list, Index feature) {
    const Index column = recipe.features.empty() ? feature : recipe.features[feature] / kFeatureRoles;
    const std::string word = column < std::ssize(names) ? names[column] : text("x", column);
    if (list.empty() || list.back() != word) list.push_back(word);
  };
  std::vector<std::string> sloped;
  for (Index k = 0; k < std::ssize(kernel.slopes); ++k) {
    if (kernel.slopes[k] > 0) add_name(sloped, k);
  }
  std::vector<std::string> curved;
  for (const Term& curve : kernel.curves) add_name(curved, curve.feature);
  std::vector<std::string> terms;
  if (!sloped.empty()) terms.push_back("linear in " + listed(sloped));
  if (!curved.empty()) terms.push_back("a curve in " + listed(curved));
  constexpr std::array kBreadths{"broad", "narrow", "narrower"};
  for (std::size_t t = 0; t < kernel.radial.size(); ++t) {
    if (kernel.radial[t].variance == 0) continue;
    const std::string breadth = kernel.radial.size() > 1 ? text(kBreadths[std::min(t, kBreadths.size() - 1)], " ") : "";
    terms.push_back(breadth + name(kernel.radial[t].basis) + " units");
  }
  if (terms.empty()) terms.emplace_back("a constant");
  if (kernel.group_variance > 0) terms.emplace_back("an unknown offset for each group");
  return joined(terms, " + ");
}

std::string likelihood_of(const Likelihood& likelihood, Index n_classes) {
  if (likelihood.family == Family::softmax) return n_classes == 2 ? "logistic" : "softmax";
  if (n_classes > 0) return "least squares on the labels, with a calibrated softmax";
  std::string words = "Gaussian";
  if (likelihood.family == Family::poisson) words = "log link, with variance in proportion to the mean";
  if (likelihood.family == Family::gamma) words = "log link, with deviation in proportion to the mean";
  return likelihood.noise.empty() ? words : words + ", with noise that varies";
}

}  // namespace

void assess_classifier(const Validation& validation, const Table& table, Family family, NetworkParameters& network,
                       Report& report) {
  // Against the prior, a row of a class that is held out whole counts once.
  Sample calibrating = validation.calibrating.truth(table);
  const double least_share = std::max(validation.calibrating.shares.minCoeff(), 1.0);
  for (double& weight : calibrating.weights) weight /= least_share;
  network.link = calibrate(validation.calibrating, calibrating, table.n_classes, family);
  const Sample truth = validation.reported.truth(table);
  report.validation_error = prediction_error(to_matrix(validation.reported.sums), truth, table.n_classes);
  report.validation_log_loss = log_loss(network.link, validation.reported.sums, truth, table.n_classes);
}

void note_rows_set_aside(Index count, Report& report) {
  report.outliers = count;
  if (count == 0) return;
  report.loss = name(Loss::deviance);
  report.warnings.push_back(text(count, count == 1 ? " row was" : " rows were",
                                 " set aside as blunders, such as fill values: their targets are far from all that the "
                                 "other rows lead one to expect. loss='squared_error' keeps every row."));
}

void describe(const Recipe& recipe, const std::vector<std::string>& feature_names, Report& report) {
  std::vector<std::string> terms;
  std::vector<std::string> likelihoods;
  for (const RecipePart& part : recipe.parts) {
    std::vector<std::string> outputs;
    for (const std::int64_t output : part.outputs) outputs.push_back(text("y", output));
    const std::string label = recipe.parts.size() > 1 ? listed(outputs) + ": " : "";
    terms.push_back(label + terms_of(part.kernel, recipe, feature_names));
    likelihoods.push_back(label + likelihood_of(part.likelihood, recipe.n_classes));
  }
  report.terms = joined(terms, "; ") + (recipe.ensemble ? ", blended with an ensemble on learned embeddings" : "");
  report.likelihood = joined(likelihoods, "; ") + (report.outliers > 0 ? ", with blunders" : "");
}

}  // namespace rbfnet
