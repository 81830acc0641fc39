// Plays the shop through as a foreman would. An operation that becomes ready joins the queue of the
// machine that would finish it first, and a free machine takes the job with the most work to come.

#include <queue>

#include <bezzel/problems/jobshop/dispatch.hpp>

namespace bezzel::jobshop {

namespace {

class Dispatcher {
public:
    Dispatcher(const Shop& shop, Random* random)
        : shop_(shop), random_(random), tails_(job_tails(shop)), machines_(shop.machine_end) {
        schedule_.starts.resize(shop.size());
        schedule_.choices.resize(shop.size());
    }

    Schedule run() {
        for (int i = 0; i < shop_.size(); ++i) {
            if (shop_.begins_job(i)) enqueue(i);
        }
        for (start_work(); !running_.empty(); start_work()) {
            now_ = running_.top().first;
            for (; !running_.empty() && running_.top().first == now_; running_.pop())
                finish(running_.top().second);
        }
        schedule_.cost = now_;
        return std::move(schedule_);
    }

private:
    struct Machine {
        std::priority_queue<std::pair<double, int>> queue;
        Value booked_until = 0;
        bool busy = false;
    };
    using Ending = std::pair<Value, int>;

    double shaken(Value amount) {
        return static_cast<double>(amount) * (random_ != nullptr ? 1 + random_->fraction() : 1);
    }

    void enqueue(int i) {
        const std::vector<Choice>& choices = shop_.operations[i].choices;
        std::vector<double> delays;
        for (const auto [machine, duration] : choices) {
            const Value wait = std::max<Value>(machines_[machine].booked_until - now_, 0);
            delays.push_back(shaken(wait + 2 * duration));  // a slow choice also delays others
        }
        schedule_.choices[i] = static_cast<int>(std::ranges::min_element(delays) - delays.begin());
        const auto [number, duration] = shop_.chosen(schedule_, i);
        Machine& machine = machines_[number];
        machine.booked_until = std::max(machine.booked_until, now_) + duration;
        machine.queue.emplace(shaken(tails_[i] + 1), i);
        changed_.push_back(number);
    }

    void finish(int i) {
        changed_.push_back(shop_.chosen(schedule_, i).machine);
        machines_[changed_.back()].busy = false;
        if (!shop_.ends_job(i)) enqueue(i + 1);
    }

    void start_work() {
        for (const int number : changed_) {
            Machine& machine = machines_[number];
            if (machine.busy || machine.queue.empty()) continue;
            const int i = machine.queue.top().second;
            machine.queue.pop();
            machine.busy = true;
            schedule_.starts[i] = now_;
            running_.emplace(now_ + shop_.chosen(schedule_, i).duration, i);
        }
        changed_.clear();
    }

    const Shop& shop_;
    Random* random_;
    std::vector<Value> tails_;
    std::vector<Machine> machines_;
    std::vector<int> changed_;  // machines that may be able to start something
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>> running_;
    Value now_ = 0;
    Schedule schedule_;
};

}  // namespace

std::vector<Value> job_heads(const Shop& shop) {
    std::vector<Value> heads(shop.size());
    for (int i = 0; i < shop.size(); ++i) {
        if (!shop.begins_job(i)) heads[i] = heads[i - 1] + shop.operations[i - 1].shortest();
    }
    return heads;
}

std::vector<Value> job_tails(const Shop& shop) {
    std::vector<Value> tails(shop.size());
    for (int i = shop.size() - 1; i >= 0; --i) {
        if (!shop.ends_job(i)) tails[i] = tails[i + 1] + shop.operations[i + 1].shortest();
    }
    return tails;
}

Schedule dispatch(const Shop& shop, Random* random) { return Dispatcher(shop, random).run(); }

}  // namespace bezzel::jobshop
