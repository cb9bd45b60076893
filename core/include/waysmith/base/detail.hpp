// Nothing in `waysmith::detail` is supported: any release may change it.
#pragma once

namespace waysmith::detail {

/// The library's own way into the private parts of a public class.
template <class Owner>
struct Inside;

} // namespace waysmith::detail
