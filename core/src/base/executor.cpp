#include <waysmith/base/executor.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace waysmith {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool hasThreads = false;
#else
constexpr bool hasThreads = true;
#endif

/// Returns what the work throws, if anything.
template <class Work>
std::exception_ptr failureOf(const Work& work) {
#ifdef __cpp_exceptions
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
#else
    work();
#endif
    return nullptr;
}

} // namespace

class ThreadExecutor::Pool {
public:
    explicit Pool(unsigned threads) : threads_(std::max(threads, 1U)) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        std::unique_lock lock(mutex_);
        isClosing_ = true;
        lock.unlock();
        jobOffered_.notify_all();
        for (std::thread& helper : helpers_)
            helper.join();
    }

    void run(std::size_t count, const std::function<void(std::size_t)>& task) {
        Job job{task, count};
        std::unique_lock lock(mutex_);
        while (hasThreads && helpers_.size() + 1 < std::min(threads_, count))
            helpers_.emplace_back([this] { help(); });
        offered_.push_back(&job);
        if (count > 1) jobOffered_.notify_all();
        workOn(job, lock);
        jobLeft_.wait(lock, [&] { return job.workers == 0; });
        if (job.failure) std::rethrow_exception(job.failure);
    }

private:
    struct Job {
        const std::function<void(std::size_t)>& task;
        std::size_t count = 0;
        std::atomic<std::size_t> next = 0;
        int workers = 0;
        std::exception_ptr failure{};
    };

    /// The lock is held before and after.
    void workOn(Job& job, std::unique_lock<std::mutex>& lock) {
        ++job.workers;
        lock.unlock();
        const std::exception_ptr failure = failureOf([&] {
            for (std::size_t index = job.next++; index < job.count; index = job.next++)
                job.task(index);
        });
        if (failure) job.next = job.count;
        lock.lock();
        if (!job.failure) job.failure = failure;
        std::erase(offered_, &job);
        --job.workers;
    }

    void help() {
        std::unique_lock lock(mutex_);
        while (true) {
            jobOffered_.wait(lock, [this] { return isClosing_ || !offered_.empty(); });
            if (isClosing_) return;
            workOn(*offered_.back(), lock);
            jobLeft_.notify_all();
        }
    }

    std::size_t threads_;
    std::mutex mutex_;
    std::condition_variable jobOffered_;
    std::condition_variable jobLeft_;
    std::vector<Job*> offered_; ///< Those with tasks that may not have started.
    std::vector<std::thread> helpers_;
    bool isClosing_ = false;
};

ThreadExecutor::ThreadExecutor(unsigned threads)
    : pool_(std::make_shared<Pool>(threads > 0 ? threads : std::thread::hardware_concurrency())) {}

void ThreadExecutor::run(std::size_t count, const std::function<void(std::size_t)>& task) {
    pool_->run(count, task);
}

} // namespace waysmith
