// Joins lambdas into one visitor for std::visit.
#pragma once

namespace reticle {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace reticle
