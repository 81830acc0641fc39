// A Python function as a constraint. Over small domains it is called once for each tuple, at once,
// and the search reads the verdicts from a table.
#include <algorithm>

#include <bezzel/csp/error.hpp>
#include <bezzel/python/reader.hpp>

namespace bezzel::python {
namespace {

constexpr Value most_tabulated = Value{1} << 17;

bool verdict(nb::handle test, std::span<PyObject* const> arguments) {
    const nb::object result =
        nb::steal(PyObject_Vectorcall(test.ptr(), arguments.data(), arguments.size(), nullptr));
    if (!result) throw nb::python_error();
    if (result.is_none())
        throw nb::type_error("a rule must return True or False, but this one returned None");
    const int truth = PyObject_IsTrue(result.ptr());
    if (truth < 0) throw nb::python_error();
    return truth != 0;
}

/// The variables of a rule, each with the values that it has as the rule sees it.
using Scope = std::vector<Variable>;

std::function<bool(Tuple)> tabulated(nb::handle test, const Scope& scope, Value tuples) {
    std::vector<std::vector<Value>> values;
    std::vector<std::vector<nb::object>> objects;
    for (const Variable& variable : scope) {
        objects.emplace_back();
        for (const Value value : values.emplace_back(variable.domain.values()))
            objects.back().push_back(value_object(variable, value));
    }
    std::vector<bool> verdicts(tuples);
    std::vector<std::size_t> digits(scope.size());
    std::vector<PyObject*> arguments(scope.size());
    for (Value tuple = 0; tuple < tuples; ++tuple) {
        for (std::size_t i = 0; i < scope.size(); ++i) arguments[i] = objects[i][digits[i]].ptr();
        verdicts[tuple] = verdict(test, arguments);
        for (std::size_t i = scope.size(); i-- > 0 && ++digits[i] == values[i].size();)
            digits[i] = 0;
    }
    return [values = std::move(values), verdicts = std::move(verdicts)](Tuple given) {
        std::size_t tuple = 0;
        for (std::size_t i = 0; i < given.size(); ++i) {
            const std::vector<Value>& own = values[i];
            auto digit = static_cast<std::size_t>(given[i] - own.front());
            if (digit >= own.size() || own[digit] != given[i]) {  // the domain has gaps
                digit = std::ranges::lower_bound(own, given[i]) - own.begin();
                if (digit == own.size() || own[digit] != given[i]) return false;
            }
            tuple = tuple * own.size() + digit;
        }
        return static_cast<bool>(verdicts[tuple]);
    };
}

std::function<bool(Tuple)> called_each_time(nb::handle test, Scope scope) {
    const nb::object frozen = nb::module_::import_("bezzel._lambdas").attr("frozen")(test);
    return [kept = shared_object(frozen), scope = std::move(scope)](Tuple given) {
        const nb::gil_scoped_acquire lock;
        std::vector<nb::object> objects;
        std::vector<PyObject*> arguments;
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (!scope[i].domain.contains(given[i])) return false;
            arguments.push_back(objects.emplace_back(value_object(scope[i], given[i])).ptr());
        }
        return verdict(*kept, arguments);
    };
}

PyConstraint make_rule(nb::handle test, const nb::args& given) {
    if (PyCallable_Check(test.ptr()) == 0) refuse(test, "a function, and then its variables");
    Reader reader;
    const auto vars = reader.read<Vars>(given);
    const auto state = reader.owner.lock();
    if (!state) throw Error("a rule needs a variable of a model");

    Scope scope;
    Wide tuples = 1;
    for (const Var x : vars) {
        state->model.require_own(x);
        scope.push_back({state->model.domain(x), "", state->model.variable(x.index()).labels});
        tuples = std::min<Wide>(tuples * scope.back().domain.size(), most_tabulated + 1);
    }
    const bool is_small = tuples > 0 && tuples <= most_tabulated;
    return to_python(rule(vars, is_small ? tabulated(test, scope, static_cast<Value>(tuples))
                                         : called_each_time(test, std::move(scope))),
                     state);
}

}  // namespace

std::shared_ptr<nb::object> shared_object(nb::handle object) {
    return {new nb::object(nb::borrow(object)), [](const nb::object* held) {
                const nb::gil_scoped_acquire lock;
                delete held;
            }};
}

void bind_rules(nb::module_& module) {
    using namespace nb::literals;
    module.def("rule", make_rule, "test"_a, "vars"_a,
               "Any test as a constraint: rule(lambda a, b: a % b == 0, x, y).");
}

}  // namespace bezzel::python
