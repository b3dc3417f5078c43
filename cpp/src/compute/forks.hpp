// OpenMP after a fork. libgomp keeps a pool of workers for each thread that has run a parallel region, whichever
// library ran it. A child inherits the forking thread's pool without the workers, and would wait for them for ever.
// So from the moment that this library is loaded, the pool is released before every fork.
#pragma once

namespace rbfnet {

/// Whether this thread may have inherited a pool through a fork that came before the library was loaded.
bool pool_may_be_stale();

}  // namespace rbfnet
