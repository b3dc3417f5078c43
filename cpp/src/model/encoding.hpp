// Applying embeddings and encoders to rows of a table.
#pragma once

#include "rbfnet/network.hpp"

namespace rbfnet {

Index count_coordinates(const Embedding& embedding);
Index count_features(const Encoder& encoder);
/// Those of the rows that the network is given.
Index count_columns(const NetworkParameters& network);

/// What an embedding looks up for row i: a number, a difference, a phase or a key.
double input_of(const Embedding& embedding, const DataView& x, Index i);
std::vector<double> inputs_of(const Embedding& embedding, const DataView& x);

/// Where an input falls among the values of a curve or of levels: this fraction of the way from a row to the next.
struct Place {
  Index row;
  double fraction = 0;
};
Place locate(const Embedding& embedding, double input);

/// Writes the coordinates in runs of kInputCoordinates, whose starts are `stride` apart.
void embed(const Embedding& embedding, double input, double* out, Index stride = kInputCoordinates);
/// The same for each row of `x`, `row_stride` apart.
void embed_column(const Embedding& embedding, const DataView& x, double* out, Index row_stride,
                  Index stride = kInputCoordinates);
/// Likewise their derivatives by the input.
void embed_slopes(const Embedding& embedding, double input, double* out, Index stride = kInputCoordinates);

/// Adds x * matrix to rows that start `stride` apart. A gap counts as its column's `typical` value.
void add_product(const DataView& x, std::span<const double> typical, const Matrix& matrix, double* out, Index stride);

/// Writes the features of each row of `x`, starting `stride` apart, over zeros.
void encode(const Encoder& encoder, const DataView& x, double* out, Index stride);
/// Rows x features. Without a typical row it is a copy.
Matrix encoded(const Encoder& encoder, const DataView& x);

}  // namespace rbfnet
