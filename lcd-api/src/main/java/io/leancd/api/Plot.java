package io.leancd.api;

import java.util.Map;

/**
 * The numbers of a picture, for whoever draws it.
 *
 * @param topic the part of a verdict that it shows
 * @param unit what the values measure
 * @param groups the values under their names: one histogram for each or, if {@code paired}, two
 *     that give the points of a scatter
 */
public record Plot(
    String topic, String title, String unit, boolean paired, Map<String, double[]> groups) {}
