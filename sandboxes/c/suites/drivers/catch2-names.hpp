// Lets tests that were written for Catch2's version 3 use its commonest names with version 2.
#pragma GCC system_header
#if defined(TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED)
namespace Catch {
using Detail::Approx;
namespace Matchers {
inline StdString::ContainsMatcher ContainsSubstring(const std::string &part,
                                                    CaseSensitive::Choice choice = CaseSensitive::Yes) {
  return Contains(part, choice);
}
} // namespace Matchers
} // namespace Catch
#endif
