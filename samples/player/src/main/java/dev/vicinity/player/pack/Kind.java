package dev.vicinity.player.pack;

import java.util.Locale;

/** The kinds of file that a game uses, by their endings. A new kind takes a line here, and a case in {@link Needs} if it names others. */
enum Kind {
    MODEL(true, "gltf", "glb", "j3o", "obj"),
    MATERIAL(true, "j3m"),
    PREFAB(true, "prefab.json"),
    WORLD(true, "world"),
    SCRIPT(false, "lua"),
    JSON(false, "json", "jsonl"),
    /** Its words may be the names of files, as in a table of items or a shader's imports. */
    TEXT(false, "txt", "csv", "tsv", "j3md", "j3sn", "vert", "frag", "geom", "tsctrl", "tseval", "glsl", "glsllib"),
    /** It names no other file. */
    PLAIN(false, "png", "jpg", "jpeg", "webp", "r16", "raw", "wav", "ogg"),
    /** It is packed only where its ending is spelled out too. */
    UNKNOWN(false);

    /** Whether a string with such an ending is sure to mean a file, so that it is a fault if there is none. */
    final boolean mustExist;

    private final String endings;

    Kind(boolean mustExist, String... endings) {
        this.mustExist = mustExist;
        this.endings = " " + String.join(" ", endings) + " ";
    }

    static Kind of(String name) {
        String lower = name.substring(name.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        // The longest ending comes first.
        for (int dot = lower.indexOf('.'); dot >= 0; dot = lower.indexOf('.', dot + 1)) {
            String ending = lower.substring(dot + 1);
            for (Kind kind : values()) {
                if (!ending.isEmpty() && !ending.contains(" ") && kind.endings.contains(" " + ending + " ")) {
                    return kind;
                }
            }
        }
        return UNKNOWN;
    }
}
