package dev.vicinity.living.internal.particles;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.math.Quaternion;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.presenting.LeasedPreparation;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.Table;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Shows {@code Particles} components. They have no state, so a visit to one changes nothing. */
public final class ParticlesPresenter implements Presenter<ParticlesPresenter.Emitter> {
    public static final String TYPE = "Particles";
    public static final Schema FIELDS = Schema.typed(
            Table.of("preset", "fire"),
            Map.of(
                    "preset", Checks.oneOf("preset", List.of("fire", "smoke", "sparks")),
                    "rate", Checks.between(0, 100_000),
                    "size", Checks.number("a number above 0 and up to 1000", n -> n > 0 && n <= 1000),
                    "life", Checks.between(0.001, 600),
                    "color", Colour::of,
                    "texture", Checks.TEXT),
            fields -> {});

    private static final int TEXTURE_SIDE = 64;

    /** A plume, and the art that holds its texture if that is a file. */
    public static final class Emitter {
        private final Plume plume;
        private final Assets.@Nullable Sprite sprite;

        private Emitter(Plume plume, Assets.@Nullable Sprite sprite) {
            this.plume = plume;
            this.sprite = sprite;
        }
    }

    private final Assets assets;
    private final Map<Preset, Material> presets = new ConcurrentHashMap<>();
    private double clock;

    public ParticlesPresenter(Assets assets) {
        this.assets = assets;
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Table defaults() {
        return FIELDS.snapshot(Table.EMPTY);
    }

    @Override
    public Emitter prepare(Table fields, Preparation preparation) {
        Style style = Style.of(fields);
        String file = style.texture();
        Assets.Sprite sprite = file == null ? null : assets.sprite(file, ((LeasedPreparation) preparation).lease());
        Material material = sprite == null ? presets.get(style.preset()) : material(assets.manager(), sprite.texture());
        if (material == null) {
            AssetManager manager = preparation.assets();
            material = presets.computeIfAbsent(style.preset(), preset -> material(manager, texture(preset)));
        }
        return new Emitter(new Plume(style, material, () -> clock), sprite);
    }

    @Override
    public void attach(Emitter emitter, Presented on) {
        if (emitter.sprite != null) {
            assets.drawing.use(emitter.sprite.art());
        }
        emitter.plume.seed(on.entity().id());
        on.node().attachChild(emitter.plume);
    }

    @Override
    public void setPresence(Emitter emitter, Presented on) {
        move(emitter, on);
    }

    @Override
    public void move(Emitter emitter, Presented on) {
        // Particles rise, and are measured in metres, however the entity is turned or scaled.
        on.node().setLocalRotation(Quaternion.IDENTITY);
        on.node().setLocalScale(1);
        emitter.plume.moveTo(on.worldPosition());
    }

    @Override
    public boolean change(Emitter emitter, Presented on) {
        Style before = emitter.plume.style();
        Style style = Style.of(on.fields());
        boolean looksAlike = style.preset() == before.preset() && Objects.equals(style.texture(), before.texture());
        if (looksAlike) {
            emitter.plume.setStyle(style);
        }
        return looksAlike;
    }

    @Override
    public void detach(Emitter emitter, Presented on) {
        emitter.plume.removeFromParent();
        emitter.plume.free();
        if (emitter.sprite != null) {
            assets.drawing.endUse(emitter.sprite.art());
        }
    }

    @Override
    public void update(double dt) {
        clock += dt;
    }

    /** It blends by alpha, since light that is added would turn white against a daytime sky. */
    private static Material material(AssetManager manager, Texture texture) {
        Material material = new Material(manager, Materials.UNSHADED);
        material.setTexture("ColorMap", texture);
        material.setBoolean("VertexColor", true);
        material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        material.getAdditionalRenderState().setDepthWrite(false);
        material.getAdditionalRenderState().setFaceCullMode(RenderState.FaceCullMode.Off);
        return dev.vicinity.internal.shading.Materials.mended(material);
    }

    private static Texture texture(Preset preset) {
        ByteBuffer texels = BufferUtils.createByteBuffer(4 * TEXTURE_SIDE * TEXTURE_SIDE);
        for (int y = 0; y < TEXTURE_SIDE; y++) {
            for (int x = 0; x < TEXTURE_SIDE; x++) {
                double alpha = preset.texel((2.0 * x + 1) / TEXTURE_SIDE - 1, (2.0 * y + 1) / TEXTURE_SIDE - 1);
                texels.put((byte) -1).put((byte) -1).put((byte) -1).put((byte) Math.round(255 * alpha));
            }
        }
        Texture texture = new Texture2D(
                new Image(Image.Format.RGBA8, TEXTURE_SIDE, TEXTURE_SIDE, texels.flip(), ColorSpace.sRGB));
        texture.setMinFilter(Texture.MinFilter.Trilinear);
        return texture;
    }
}
