// The warnings that say what an import guessed, and what the map says that no rule reads.
#pragma once

#include "host/import/map_guesses.hpp"

#include <QCoreApplication>

namespace waysmith {

class GuessReport {
    Q_DECLARE_TR_FUNCTIONS(GuessReport)

public:
    void noteInEffect(const ImportRule& rule);
    void noteUnused(const ImportRule& rule);
    /// `ruled` has all that the mapping has a rule for.
    void addTo(QStringList& warnings, const MapGuesses& guessed,
               const std::set<RuleKey>& ruled) const;

private:
    static void addUnread(QStringList& warnings, const MapGuesses& guessed,
                          const std::set<RuleKey>& ruled);
    static QString textOf(ImportRule::Match match);
    /// Some games mark open ground in their collision layer too, with another tile.
    static void addMixedLayer(QStringList& warnings, const std::string& layer,
                              const MapGuesses& guessed, const std::set<RuleKey>& ruled);

    std::map<std::pair<ImportRule::Match, QString>, std::vector<std::string>> inEffect_;
    std::vector<std::string> unused_;
};

} // namespace waysmith
