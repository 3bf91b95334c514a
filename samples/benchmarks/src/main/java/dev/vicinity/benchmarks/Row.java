package dev.vicinity.benchmarks;

import dev.vicinity.benchmarks.content.Mix;
import java.util.List;
import java.util.stream.Stream;

/** The rows of the table, in its order. The Javadoc of the method that each names says how it is measured. */
enum Row {
    CPU(CostRows::cpu, true),
    FRAME(CostRows::frame, true),
    HITCH(CostRows::hitch, true),
    SIZE(GrowthRows::size, false),
    HUGE(GrowthRows::huge, false),
    VAST(GrowthRows::vast, false),
    HEAP(CostRows::heap, true),
    MILLION(CostRows::million, false),
    FILE(CostRows::file, true),
    IDLE(CostRows::idle, true),
    SOURCES(GrowthRows::sources, false),
    DRAWS(CostRows::draws, true),
    LEVELS(FarFieldRows::levels, false),
    VALLEY(FarFieldRows::valley, false),
    SAVE(GrowthRows::save, false),
    RESTORE(GrowthRows::restore, false),
    PREFABS(CostRows::prefabs, false),
    PREVIOUS(GrowthRows::previous, false),
    KEYS(GrowthRows::keys, false),
    TILE(TerrainRows::tile, false),
    STAMPS(TerrainRows::stamps, false),
    JOURNEY(TerrainRows::journey, false),
    JUMP(TerrainRows::jump, false),
    NATIVE(TerrainRows::nativeMemory, false),
    REST(TerrainRows::rest, false),
    NAVFLIGHT(MeshRows::flight, false),
    NAVMEMORY(MeshRows::memory, false),
    NAVPATH(MeshRows::path, false),
    NAVSTORED(MeshRows::stored, false),
    CULL(RuleRows::cull, false),
    PICK(RuleRows::pick, false),
    PEOPLE(CrowdRows::people, false),
    RELEASED(CrowdRows::released, false),
    AGENDA(CrowdRows::agenda, false),
    LIGHTS(CrowdRows::lights, false),
    AGENTS(CrowdRows::agents, false),
    AHEAD(RuleRows::ahead, false),
    ENDLESS(RuleRows::endless, false),
    PANEL(GrowthRows::panel, false),
    EDITINDEX(EditorRows::index, false),
    EDITOPEN(EditorRows::open, false),
    EDITSAVE(EditorRows::save, false),
    EDITFIND(EditorRows::find, false),
    EDITDRAG(EditorRows::drag, false),
    ART(ArtRows::flight, false),
    COUNTED(ArtRows::count, false),
    CARD(ArtRows::card, false),
    UNDERFOOT(ArtRows::underfoot, false),
    UPLOADS(BudgetRows::uploads, false),
    LIMIT(BudgetRows::memory, false),
    MERGE(ArtRows::bake, false),
    SERVER(NetworkRows::server, false),
    SPREAD(NetworkRows::spread, false),
    JOIN(NetworkRows::join, false),
    WALK(NetworkRows::walk, false),
    CHECKPOINT(NetworkRows::checkpoint, false),
    HANDOVER(NetworkRows::handover, false),
    TAKEOVER(NetworkRows::takeover, false),
    DATABASE(NetworkRows::database, false),
    SCRIPT(CommandRows::script, false),
    START(CommandRows::start, false);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
    private final Measure measure;

    private final boolean inBothMixes;

    private interface Measure {
        List<Line> lines(ProbeRunner runner, Mix mix) throws Exception;
    }

    Row(Measure measure, boolean inBothMixes) {
        this.measure = measure;
        this.inBothMixes = inBothMixes;
    }

    /** All but the one that takes gigabytes of disk, and as long as the others together. */
    static List<Row> byDefault() {
        return Stream.of(values()).filter(row -> row != VAST).toList();
    }

    List<Line> lines(ProbeRunner runner, Mix mix) throws Exception {
        return inBothMixes || mix == Mix.PLAIN ? measure.lines(runner, mix) : List.of();
    }
}
