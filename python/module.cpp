#include <bezzel/csp/error.hpp>
#include <bezzel/python/objects.hpp>

NB_MODULE(_core, module) {
    using namespace bezzel::python;
    // A lambda that refers to its own model keeps it to the end, which is no fault to report.
    nb::set_leak_warnings(false);
    const nb::exception<bezzel::Error> error(module, "Error", PyExc_ValueError);
    bind_expressions(module);
    bind_model(module);
    bind_constraints(module);
    bind_rules(module);
    bind_scheduling(module);
    bind_results(module);
    bind_searches(module);
}
