// The table of targets, printed as Markdown while it is measured.
#pragma once

#include <string>

namespace reticle::bench {

struct Figure {
    double amount = 0;
    std::string unit = "ms";
    std::string of; // What it measures, if the row does not say.
};

class Table {
public:
    Table();

    // The target is for ours over theirs.
    void atMost(const std::string& work, const Figure& ours, const Figure& theirs, double ratio);
    // The target is for theirs over ours.
    void timesAsFast(const std::string& work, const Figure& ours, const Figure& theirs, double times);
    void under(const std::string& work, const Figure& ours, double limit);
    void unmeasured(const std::string& work, const std::string& reason);

    bool allHold() const { return allHold_; }

private:
    void print(const std::string& work, const Figure& ours, const std::string& peer,
               const std::string& result, const std::string& target, bool holds);

    bool allHold_ = true;
};

void measureRenderDoc(Table& table);
void measureWholeFrames(Table& table);
void measureAnalyses(Table& table);
void measureLongRun(Table& table);
void measureKeystroke(Table& table);
void measureLargeFrame(Table& table);
void measureScaling(Table& table);

} // namespace reticle::bench
