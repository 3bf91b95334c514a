package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.material.Material;
import com.jme3.scene.Spatial;
import dev.vicinity.Picture.Pixel;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.imageio.ImageIO;

/** Photographs models, one scene at a time. Its worlds share an asset manager, and so compile each shader once. */
final class Studio {
    static final Pixel RED = Pixel.of(0xff0000);
    static final Pixel GREEN = Pixel.of(0x00ff00);
    static final Pixel BLUE = Pixel.of(0x0000ff);
    static final Pixel WHITE = Pixel.of(0xffffff);
    static final Pixel BLACK = Pixel.of(0);

    final AssetManager assets = new DesktopAssetManager(true);

    private final Path folder;
    private final Map<String, Spatial> models = new HashMap<>();
    private final Map<String, Material> materials = new HashMap<>();
    private int names;

    Studio(Path folder) {
        this.folder = folder;
        assets.registerLocator(folder.toString(), FileLocator.class);
    }

    /** The name of a file that holds the document. */
    String save(GltfBuilder file) {
        String name = names++ + ".glb";
        file.write(folder.resolve(name));
        return name;
    }

    String name(Spatial model) {
        models.put("model" + ++names, model);
        return "model" + names;
    }

    String name(Material material) {
        materials.put("material" + ++names, material);
        return "material" + names;
    }

    /** With no light but what {@code setUp} adds, against black. */
    Picture inTheDark(Consumer<Screen> setUp, EntityRecord... entities) {
        return shoot(Screen::dark, setUp, entities);
    }

    Picture inDaylight(Consumer<Screen> setUp, EntityRecord... entities) {
        return shoot(world -> new Screen(world, assets), setUp, entities);
    }

    static EntityRecord model(String model, Object... furtherFields) {
        Table fields = Table.of("model", model);
        for (int i = 0; i < furtherFields.length; i += 2) {
            fields = fields.with(furtherFields[i], furtherFields[i + 1]);
        }
        return EntityRecord.named("model").withComponent("Model", fields);
    }

    /** Its pixels are ARGB, from the top left. */
    static byte[] png(int width, int... pixels) {
        BufferedImage image = new BufferedImage(width, pixels.length / width, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, image.getHeight(), pixels, 0, width);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The pixel that shows this much linear light. */
    static Pixel linear(double r, double g, double b) {
        return new Pixel(srgb(r), srgb(g), srgb(b));
    }

    static void assertNear(Pixel actual, Pixel expected) {
        assertThat(actual.distance(expected))
                .as("%s against %s", actual, expected)
                .isLessThanOrEqualTo(4);
    }

    private static int srgb(double linear) {
        return (int) Math.round(
                255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055));
    }

    private Picture shoot(Function<Vicinity, Screen> opening, Consumer<Screen> setUp, EntityRecord... entities) {
        try (Vicinity world = new Vicinity(assets);
                Screen screen = opening.apply(world)) {
            world.setResolver(new AssetResolver() {
                @Override
                public Spatial model(String name) {
                    return models.get(name);
                }

                @Override
                public Material material(String name) {
                    return materials.get(name);
                }
            });
            for (EntityRecord entity : entities) {
                world.entities().spawn(entity);
            }
            setUp.accept(screen);
            return screen.shoot();
        }
    }
}
