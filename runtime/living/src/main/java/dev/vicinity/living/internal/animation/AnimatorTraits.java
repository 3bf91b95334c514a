package dev.vicinity.living.internal.animation;

import dev.vicinity.internal.component.TypeTraits;
import java.util.List;

/** Tells a restore over a patch that an animator's time passes by itself. */
public final class AnimatorTraits implements TypeTraits {
    @Override
    public String type() {
        return AnimatorPresenter.TYPE;
    }

    @Override
    public List<String> progressFields() {
        return List.of("time");
    }
}
