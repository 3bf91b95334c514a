package dev.vicinity.editor.internal.document;

/** Names one {@link Item} through all its changes. A group has a number, and the others have a name. */
public record Key(Kind kind, long id, String name) {
    public enum Kind {
        WHOLE_FILE,
        STAMP,
        GROUP
    }

    public static Key ofGroup(long root) {
        return new Key(Kind.GROUP, root, "");
    }

    public static Key ofStamp(String id) {
        return new Key(Kind.STAMP, 0, id);
    }

    public static Key ofFile(String name) {
        return new Key(Kind.WHOLE_FILE, 0, name);
    }
}
