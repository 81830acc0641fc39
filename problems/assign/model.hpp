#pragma once

#include <bezzel/csp/model.hpp>
#include <bezzel/problems/assign/request.hpp>

namespace bezzel::assign {

struct AssignModel {
    Model model;
    Vars place_of;  ///< By item: a place, or Request::nowhere.
    Var total;      ///< The cost, or the profit.
};

[[nodiscard]] AssignModel make_model(const Request& request);

}  // namespace bezzel::assign
