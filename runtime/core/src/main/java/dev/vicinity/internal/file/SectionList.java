package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The sections that a file has besides its header, which lists them under its checksum. */
public final class SectionList {
    private static final String KEY = "sections";

    private record Listed(boolean required, long blocks) {}

    private final Map<String, Listed> byName = new TreeMap<>();

    /** The end of a sentence about a file or an export that has required sections of unknown names. */
    public static String needsNewer(Collection<String> unknown) {
        return (unknown.size() == 1 ? "has the section " : "has the sections ")
                + unknown.stream().map(Values::describe).collect(Collectors.joining(", "))
                + (unknown.size() == 1 ? ", which needs" : ", which need") + " a newer Vicinity";
    }

    static SectionList in(Table header) {
        SectionList list = new SectionList();
        Table sections = new Entries(header).get(KEY, Table.class);
        for (int i = 0; i < sections.size(); i++) {
            if (!(sections.keyAt(i) instanceof String name && sections.valueAt(i) instanceof Table facts)) {
                throw new DamagedDataException("the header's sections are of the wrong type");
            }
            Entries entries = new Entries(facts);
            list.byName.put(
                    name,
                    new Listed(
                            entries.flag("required"),
                            entries.get("blocks", Double.class).longValue()));
        }
        return list;
    }

    Table addTo(Table header) {
        Table.Builder sections = new Table.Builder();
        byName.forEach(
                (name, listed) -> sections.put(name, Table.of("required", listed.required, "blocks", listed.blocks)));
        return header.with(KEY, sections.build());
    }

    void countBlockOf(Section section) {
        byName.put(section.name(), new Listed(section.required(), blocksOf(section.name()) + 1));
    }

    Collection<String> names() {
        return byName.keySet();
    }

    long blocksOf(String name) {
        Listed listed = byName.get(name);
        return listed == null ? 0 : listed.blocks;
    }

    List<String> requiredAndUnknown() {
        return byName.entrySet().stream()
                .filter(each -> each.getValue().required)
                .map(Map.Entry::getKey)
                .filter(name ->
                        Section.KNOWN.stream().noneMatch(known -> known.name().equals(name)))
                .toList();
    }
}
