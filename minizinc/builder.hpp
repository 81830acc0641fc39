#pragma once

#include <string>

#include <bezzel/minizinc/draft.hpp>

namespace bezzel::flatzinc {

/// Carries the variables and the statements of a presolved draft over into a model.
class Builder {
public:
    Builder(const Program& program, Variables& variables)
        : program_(program), variables_(variables), images_(variables.count()) {}

    /// From now on, the new variable is the image of `root`.
    void add_variable(Model& model, Var root, std::string name = {});

    // The images of the statement's variables must be in `model`.
    void add(Model& model, Gate gate) const;
    void add(Model& model, Row row) const;
    void add(Model& model, Global global) const;

    [[nodiscard]] Var image(Var x) const;
    [[nodiscard]] Vars image(Vars vars) const;
    [[nodiscard]] std::vector<Term> image(std::vector<Term> terms) const;

private:
    [[nodiscard]] Atom image(Atom atom) const { return substituted(atom, images_[atom.index()]); }
    void add(Model& model, const ConstraintItem* origin, Condition condition,
             const std::function<Constraint()>& make) const;

    const Program& program_;
    Variables& variables_;
    Vars images_;  // by root
};

}  // namespace bezzel::flatzinc
