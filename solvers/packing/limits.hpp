#pragma once

#include <bezzel/solvers/packing/translator.hpp>

namespace bezzel::packing {

/// Writes what is known about a form into the choices: as fewer values of an item, as a limit on a
/// total, or as a floor of a peak. What fits none of these is dropped. The forms are tidy and have
/// no unknown. It throws an Error on a contradiction, which is left to the engine to report.
class Limits {
public:
    Limits(Choices& made, Translator& forms) : made_(made), forms_(forms) {}

    void limit(const Form& given, Interval allowed);
    /// The gaps count only for a form of one item.
    void keep_within(const Form& form, const Domain& domain);
    /// A peak is at least what its floors always are, and they are at most what it can be.
    void settle_peaks();

private:
    using Kind = Form::Kind;

    void add_floor(Form form);

    Choices& made_;
    Translator& forms_;
};

}  // namespace bezzel::packing
