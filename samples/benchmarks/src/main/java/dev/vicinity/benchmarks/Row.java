package dev.vicinity.benchmarks;

import dev.vicinity.benchmarks.content.Mix;
import java.util.List;

/** The rows of the table, in its order. */
enum Row {
    CPU(Costs::cpu, true),
    FRAME(Costs::frame, true),
    HITCH(Costs::hitch, true),
    SIZE(Growth::size, false),
    HUGE(Growth::huge, false),
    HEAP(Costs::heap, true),
    FILE(Costs::file, true),
    IDLE(Costs::idle, true),
    SOURCES(Growth::sources, false),
    DRAWS(Costs::draws, true),
    LEVELS(Horizons::levels, false),
    VALLEY(Horizons::valley, false),
    SAVE(Growth::save, false),
    TILE(Grounds::tile, false),
    JOURNEY(Grounds::journey, false),
    JUMP(Grounds::jump, false),
    NATIVE(Grounds::nativeMemory, false),
    REST(Grounds::rest, false),
    CULL(Rules::cull, false),
    AHEAD(Rules::ahead, false),
    ENDLESS(Rules::endless, false),
    PANEL(Growth::panel, false),
    ART(ArtRows::flight, false),
    COUNTED(ArtRows::count, false),
    CARD(ArtRows::card, false),
    UNDERFOOT(ArtRows::underfoot, false),
    MERGE(ArtRows::bake, false);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
    private final Measure measure;

    private final boolean inBothMixes;

    private interface Measure {
        List<Line> lines(Lab lab, Mix mix) throws Exception;
    }

    Row(Measure measure, boolean inBothMixes) {
        this.measure = measure;
        this.inBothMixes = inBothMixes;
    }

    List<Line> lines(Lab lab, Mix mix) throws Exception {
        return inBothMixes || mix == Mix.PLAIN ? measure.lines(lab, mix) : List.of();
    }
}
