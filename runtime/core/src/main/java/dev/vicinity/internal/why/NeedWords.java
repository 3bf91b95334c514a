package dev.vicinity.internal.why;

import dev.vicinity.info.CellState;
import dev.vicinity.info.Config;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Finding;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.needs.NeedFacts;
import dev.vicinity.internal.stream.needs.NeedFacts.Need;
import dev.vicinity.internal.stream.needs.NeedFacts.Progress;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.stream.Stream;

/** Adds to explanations and to a diagnosis what follows from {@code Needs}. */
final class NeedWords {
    private static final int LISTED = 3;

    private NeedWords() {}

    /** {@code subject} names the entity. */
    static Explanation ofEntity(Explanation plain, long id, String subject, NeedFacts facts, Config config) {
        List<Need> holds = facts.on(id);
        Explanation held = holds.isEmpty() ? plain : held(plain, subject, holds, config);
        List<Need> unmet = facts.unmetOf(id);
        if (unmet.isEmpty()) {
            return held;
        }
        Need first = unmet.get(0);
        boolean waits = held.state() == CellState.LOADING
                && config.loading()
                && unmet.stream()
                        .anyMatch(need -> need.progress() == Progress.COMING || need.progress() == Progress.NO_ROOM);
        return extended(
                held,
                waits && holds.isEmpty() ? "waiting-for-needs" : held.reason(),
                "; " + lack(first) + more(unmet, ", and there ", " such"));
    }

    static Explanation ofCell(Explanation plain, Cell cell, NeedFacts facts, Config config) {
        List<Need> awaited = facts.awaitedBy(cell);
        if (!awaited.isEmpty() && plain.state() == CellState.LOADING && config.loading()) {
            return extended(plain, "waiting-for-needs", "; " + lack(awaited.get(0)));
        }
        List<Need> holds = cell.aim() == Aim.ACTIVE ? List.of() : facts.in(cell);
        return holds.isEmpty()
                ? plain
                : extended(
                        plain,
                        plain.reason(),
                        "; " + name(holds.get(0).holder()) + " needs " + targetOf(holds.get(0)) + " in it"
                                + more(holds, ", and there ", " needed in it"));
    }

    static List<Finding> findings(NeedFacts facts) {
        List<Need> hopeless = facts.hopeless();
        String others = hopeless.size() > LISTED ? ", one of " + hopeless.size() + " needs that are not met" : "";
        return hopeless.stream()
                .limit(LISTED)
                .map(need -> new Finding("unmet-need", Words.sentence(lack(need) + others)))
                .toList();
    }

    private static Explanation held(Explanation plain, String subject, List<Need> holds, Config config) {
        Need first = holds.get(0);
        String needs = name(first.holder()) + " needs "
                + (subject.equals(targetOf(first)) || first.group() == null ? "it" : "its group")
                + (holds.size() > 1 ? ", as " + Words.count(holds.size() - 1L, "other does", "others do") : "");
        Group group = first.group();
        String where =
                plain.key() == null ? "" : " in cell " + plain.key() + " of layer " + Values.describe(plain.layer());
        return switch (first.progress()) {
            case MISSING, BARRED -> extended(plain, plain.reason(), "; " + needs + ", in vain");
            case FAILED ->
                replaced(
                        plain,
                        CellState.FAILED,
                        "failed",
                        subject + where + " could not be read, and will be tried again since " + needs + ": "
                                + first.fault(),
                        false);
            case NO_ROOM ->
                replaced(
                        plain,
                        CellState.LOADING,
                        "memory",
                        subject + where + " waits for room under the memory limit, though " + needs,
                        false);
            case COMING ->
                replaced(
                        plain,
                        CellState.LOADING,
                        config.loading() ? "needed" : "loading-paused",
                        subject + where + " is to land because " + needs
                                + (config.loading() ? "" : ", but loading is paused"),
                        false);
            case STANDS ->
                group == null || !group.cell().aim().isBelow(group.need())
                        ? extended(plain, plain.reason(), "; besides, " + needs)
                        : replaced(
                                plain,
                                CellState.RESIDENT,
                                "needed",
                                subject + where + (group.isActive() ? " stands" : " is loaded but not active")
                                        + " because " + needs,
                                group.isActive());
        };
    }

    private static String lack(Need need) {
        return name(need.holder()) + " needs " + targetOf(need) + ", which "
                + switch (need.progress()) {
                    case COMING, STANDS -> "has yet to land";
                    case NO_ROOM -> "waits for room under the memory limit";
                    case MISSING -> "neither stands nor is stored";
                    case BARRED -> "is in a layer that is off or in a cell that is excluded";
                    case FAILED -> "cannot be read (" + need.fault() + ")";
                };
    }

    private static String more(List<Need> needs, String before, String after) {
        int others = needs.size() - 1;
        return others == 0 ? "" : before + (others == 1 ? "is " : "are ") + others + " more" + after;
    }

    private static String targetOf(Need need) {
        return Stream.ofNullable(need.group())
                .flatMap(Group::members)
                .filter(entity -> entity.id == need.target())
                .map(NeedWords::name)
                .findFirst()
                .orElse("entity " + need.target());
    }

    private static String name(LiveEntity entity) {
        return Words.entity(entity.id, entity.name(), entity.key());
    }

    private static Explanation extended(Explanation plain, String reason, String clause) {
        String sentence = plain.text().substring(0, plain.text().length() - 1);
        return replaced(plain, plain.state(), reason, sentence + clause, plain.active());
    }

    private static Explanation replaced(
            Explanation plain, CellState state, String reason, String clause, boolean active) {
        return new Explanation(
                state, reason, Words.sentence(clause), plain.key(), plain.layer(), plain.sources(), active);
    }
}
