package dev.vicinity.living.internal.particles;

import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.Table;
import java.util.function.Consumer;

/** Names the texture of a {@code Particles} component, for an inspection of a world file. */
public final class ParticlesTraits implements TypeTraits {
    @Override
    public String type() {
        return ParticlesPresenter.TYPE;
    }

    @Override
    public void nameArt(Table fields, Consumer<String> material, Consumer<String> file) {
        if (fields.get("texture") instanceof String name) {
            file.accept(name);
        }
    }
}
