package dev.vicinity.editor.internal.document;

import java.util.Collection;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** What the document asks of the index, which knows all files. Its answers are hints, to be checked against the files. */
public interface Directory {
    @Nullable
    String fileOf(long id);

    List<String> filesWithKey(String key);

    /** Those in which it is the name or the key of any entity. */
    List<String> filesWithName(String name);

    /** Those with a link that gives a name or a key in place of an id. */
    List<String> filesWithLinkTo(String name);

    /** The highest id that an entity or a reference has, as far as is known. */
    long highestId();

    /** Waits until it has seen the folder as that is now. */
    void catchUp();

    /** Whether the settings or a prefab have changed since the last call. */
    boolean takeDoubt();

    /** Hands over some of the files that were found changed, with their stamps. */
    void takeNoticed(int most, ObjLongConsumer<String> visitor);

    /** The editor has written these. */
    void saved(Collection<String> files);
}
