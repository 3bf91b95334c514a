package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.math.ColorRGBA;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ImageRaster;
import dev.vicinity.record.EntityRecord;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of image that a glTF file may name gives the texels that it stores. Each is 8 wide and 16 high. */
class TextureFilesTest {
    private static final int RED = 0xffc82814;
    private static final int BLUE = 0xff143cdc;
    private static final int THIN_BLUE = 0x80143cdc;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Case(String kind, byte[] file, int top, int bottom) {
        @Override
        public String toString() {
            return kind;
        }
    }

    @TempDir
    Path folder;

    private List<String> warnings;

    static Stream<Case> cases() {
        IndexColorModel palette = new IndexColorModel(1, 2, new int[] {RED, THIN_BLUE}, 0, true, -1, 0);
        BufferedImage indexed = new BufferedImage(8, 16, BufferedImage.TYPE_BYTE_BINARY, palette);
        return Stream.of(
                new Case("RGBA", colours(BufferedImage.TYPE_INT_ARGB, THIN_BLUE, "png"), RED, THIN_BLUE),
                new Case("RGB", colours(BufferedImage.TYPE_INT_RGB, BLUE, "png"), RED, BLUE),
                new Case("JPEG", colours(BufferedImage.TYPE_INT_RGB, BLUE, "jpeg"), RED, BLUE),
                new Case("palette", samples(indexed, 0, 1, "png"), RED, THIN_BLUE),
                new Case("grey", grey(BufferedImage.TYPE_BYTE_GRAY, 1, "png"), 0xff404040, 0xff808080),
                new Case("grey JPEG", grey(BufferedImage.TYPE_BYTE_GRAY, 1, "jpeg"), 0xff404040, 0xff808080),
                new Case("16-bit grey", grey(BufferedImage.TYPE_USHORT_GRAY, 257, "png"), 0xff404040, 0xff808080),
                webp("lossless", "UklGRioAAABXRUJQVlA4TB0AAAAvB8ADEA9wCpQzIZ8C+YH/sQSxYJK/dNccIvofMQA=", THIN_BLUE),
                webp(
                        "lossy",
                        "UklGRkQAAABXRUJQVlA4IDgAAAAQAgCdASoIABAAAAAAJaACdLoB+AH6AAPIAP7/dKF//8FRH/3x/fozJP/97Xv/7WJhgchf/3AEAA==",
                        BLUE),
                webp(
                        "lossy with alpha",
                        "UklGRnIAAABXRUJQVlA4WAoAAAAQAAAABwAADwAAQUxQSBMAAAABD/DA/4iIIBZM8pfumkNE/yMGAFZQOCA4AAAAEAIAnQEq"
                                + "CAAQAAAAACWgAnS6AfgB+gADyAD+/3Shf//BUR/98f36MyT//e17/+1iYYHIX/9wBAA=",
                        THIN_BLUE));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void itsTexelsAreAsStoredWithTheTopRowFirst(Case image) throws IOException {
        ImageRaster texels = ImageRaster.create(load(image.file()));

        assertThat(warnings).isEmpty();
        assertThat(channels(texels.getPixel(3, 1))).containsExactly(channels(image.top()), within(0.025f));
        assertThat(channels(texels.getPixel(3, 14))).containsExactly(channels(image.bottom()), within(0.025f));
    }

    @Test
    void oneThatIsTooLargeOrNoImageIsRefusedWithTheReason() throws IOException {
        load(Kit.encoded(new BufferedImage(16_385, 1, BufferedImage.TYPE_BYTE_GRAY), "png"));
        assertThat(warnings).singleElement().asString().contains("\"image\"", "16385 by 1", "at most 16384");

        load(new byte[100]);
        assertThat(warnings).singleElement().asString().contains("\"image\"", "not a PNG, JPEG or WebP");
    }

    /** The result is lent to the test, and so outlasts its world. */
    private Image load(byte[] file) throws IOException {
        Files.write(folder.resolve("image"), file);
        Kit.textured("image", 0).write(folder.resolve("model.glb"));
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        try (Rig rig = new Rig(assets)) {
            rig.draw();
            Entity entity = rig.entities.spawn(EntityRecord.named("it").withModel("model.glb"));
            Texture map = Drawn.under(entity.spatial()).get(0).getMaterial().getParamValue("BaseColorMap");
            warnings = rig.messages();
            return map.getImage();
        }
    }

    private static Case webp(String kind, String base64, int bottom) {
        return new Case(kind + " WebP", Base64.getDecoder().decode(base64), RED, bottom);
    }

    private static byte[] colours(int type, int bottom, String format) {
        BufferedImage image = new BufferedImage(8, 16, type);
        for (int i = 0; i < 128; i++) {
            image.setRGB(i % 8, i / 8, i < 64 ? RED : bottom);
        }
        return Kit.encoded(image, format);
    }

    private static byte[] grey(int type, int scale, String format) {
        return samples(new BufferedImage(8, 16, type), 0x40 * scale, 0x80 * scale, format);
    }

    private static byte[] samples(BufferedImage image, int top, int bottom, String format) {
        for (int i = 0; i < 128; i++) {
            image.getRaster().setSample(i % 8, i / 8, 0, i < 64 ? top : bottom);
        }
        return Kit.encoded(image, format);
    }

    private static float[] channels(int argb) {
        return channels(new ColorRGBA().fromIntARGB(argb));
    }

    private static float[] channels(ColorRGBA colour) {
        return colour.getColorArray();
    }
}
