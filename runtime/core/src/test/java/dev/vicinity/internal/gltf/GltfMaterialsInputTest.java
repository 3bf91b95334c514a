package dev.vicinity.internal.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Quad;
import com.jme3.texture.Image;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.shading.BaseColour;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GltfMaterialsInputTest {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    private final List<String> imagesAskedFor = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            7                                             | materials[0]: expected an object, got 7
            {alphaMode: CLIP}                             | materials[0].alphaMode: expected "OPAQUE", "MASK" or "BLEND", got "CLIP"
            {doubleSided: 1}                              | materials[0].doubleSided: expected true or false, got 1
            {emissiveFactor: [1, 1]}                      | materials[0].emissiveFactor: expected 3 numbers, got a list of 2
            {pbrMetallicRoughness: {metallicFactor: all}} | materials[0].pbrMetallicRoughness.metallicFactor: expected a number, got "all"
            {normalTexture: {index: 9}}                   | materials[0].normalTexture.index: expected the number of one of the file's 4 textures, got 9
            {normalTexture: {index: 0, texCoord: 8}}      | materials[0].normalTexture.texCoord: expected a whole number from 0 to 7, got 8
            {normalTexture: {index: 2}}                   | textures[2].source: expected the number of one of the file's 2 images, got 2
            {normalTexture: {index: 3}}                   | samplers[0].wrapS: expected one of [10497, 33071, 33648], got 5
            """)
    void aBadValueIsRefusedWithItsPath(String material, String message) {
        assertThatThrownBy(() -> apply(read(material)))
                .isInstanceOf(InputException.class)
                .hasMessage(message);
    }

    @Test
    void aWebpSourceIsChosenAndOnlyColoursAreSrgb() {
        apply(read("{pbrMetallicRoughness: {baseColorTexture: {index: 1}}, normalTexture: {index: 0}}"));
        assertThat(imagesAskedFor).containsExactly("1 sRGB", "0 Linear");
    }

    @Test
    void meshesOfOneKindShareAMaterial() {
        GltfMaterials materials = read("{}");
        assertThat(apply(materials).getMaterial()).isSameAs(apply(materials).getMaterial());
    }

    @Test
    void aMaterialIsSerialisedWithItsSetAndTransform() {
        Geometry geometry = apply(read("""
                {alphaMode: MASK, alphaCutoff: 0.25, doubleSided: true, pbrMetallicRoughness: {baseColorTexture:
                  {index: 0, texCoord: 1, extensions: {KHR_texture_transform: {offset: [3, 4], scale: [2, 2]}}}}}
                """));
        Material stored = BinaryExporter.saveAndLoad(ASSETS, geometry).getMaterial();
        BaseColour base = BaseColour.of(stored);
        assertThat(base.texture()).isNotNull();
        assertThat(base.texCoords()).isEqualTo(VertexBuffer.Type.TexCoord2);
        assertThat(base.transform().mult(new Vector3f(1, 1, 1))).isEqualTo(new Vector3f(5, 6, 1));
        assertThat(base.alphaMode()).isEqualTo(BaseColour.AlphaMode.MASK);
        assertThat(base.cutoff()).isEqualTo(0.25f);
        assertThat(base.doubleSided()).isTrue();
    }

    private GltfMaterials read(String material) {
        String document = """
                {materials: [%s], images: [{}, {}], samplers: [{wrapS: 5}], textures: [
                  {source: 0}, {source: 0, extensions: {EXT_texture_webp: {source: 1}}}, {source: 2}, {source: 0, sampler: 0}]}
                """.formatted(material);
        return new GltfMaterials(JsonParser.parseString(document).getAsJsonObject(), ASSETS, (index, space) -> {
            imagesAskedFor.add(index + " " + space);
            return new Image(Image.Format.RGBA8, 1, 1, BufferUtils.createByteBuffer(4), space);
        });
    }

    private static Geometry apply(GltfMaterials materials) {
        Geometry geometry = new Geometry("square", new Quad(1, 1));
        materials.apply(geometry, 0);
        return geometry;
    }
}
