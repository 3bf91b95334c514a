package dev.vicinity.living.internal.sound;

import dev.vicinity.builtin.BuiltinSounds;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Consumer;

/** Names a sound's file to an inspection, and tells a restore over a patch that its time passes by itself. */
public final class SoundTraits implements TypeTraits {
    @Override
    public String type() {
        return SoundPresenter.TYPE;
    }

    @Override
    public List<String> progressFields() {
        return List.of("time");
    }

    @Override
    public void nameArt(Table fields, Consumer<String> material, Consumer<String> file) {
        if (fields.get("file") instanceof String name && !BuiltinSounds.names().contains(name)) {
            file.accept(name);
        }
    }
}
