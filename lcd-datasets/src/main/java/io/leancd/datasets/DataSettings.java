package io.leancd.datasets;

import io.leancd.api.Setting;
import io.leancd.datasets.internal.DataKeys;
import java.util.List;

/** The settings that say what to read and how to prepare it. Each has its {@link Setting#help}. */
public final class DataSettings {
  public static final Setting<String> PATH = DataKeys.PATH;
  public static final Setting<String> FORMAT = DataKeys.FORMAT;
  public static final Setting<String> VARIABLE = DataKeys.VARIABLE;
  public static final Setting<String> SAMPLES = DataKeys.SAMPLES;
  public static final Setting<Boolean> HEADER = DataKeys.HEADER;
  public static final Setting<String> SEPARATOR = DataKeys.SEPARATOR;
  public static final Setting<String> DECIMAL = DataKeys.DECIMAL;
  public static final Setting<Integer> SKIP = DataKeys.SKIP;
  public static final Setting<String> ENCODING = DataKeys.ENCODING;
  public static final Setting<Integer> WIDTH = DataKeys.WIDTH;
  public static final Setting<Integer> FIRST_INDEX = DataKeys.FIRST_INDEX;
  public static final Setting<List<String>> COLUMNS = DataKeys.COLUMNS;
  public static final Setting<List<String>> SITES = DataKeys.SITES;
  public static final Setting<String> CALLS = DataKeys.CALLS;
  public static final Setting<List<String>> DROP = DataKeys.DROP;
  public static final Setting<List<String>> ID = DataKeys.ID;
  public static final Setting<List<String>> LABEL = DataKeys.LABEL;
  public static final Setting<String> LABEL_FILE = DataKeys.LABEL_FILE;
  public static final Setting<String> IMAGE = DataKeys.IMAGE;
  public static final Setting<String> PIXEL_ORDER = DataKeys.PIXEL_ORDER;
  public static final Setting<Integer> ROWS = DataKeys.ROWS;
  public static final Setting<Boolean> SHUFFLE = DataKeys.SHUFFLE;
  public static final Setting<Long> SEED = DataKeys.SEED;
  public static final Setting<Boolean> DISTINCT = DataKeys.DISTINCT;
  public static final Setting<String> VALIDATION = DataKeys.VALIDATION;
  public static final Setting<String> VALIDATION_VARIABLE = DataKeys.VALIDATION_VARIABLE;
  public static final Setting<Double> VALIDATION_FRACTION = DataKeys.VALIDATION_FRACTION;
  public static final Setting<Integer> VALIDATION_EVERY = DataKeys.VALIDATION_EVERY;
  public static final Setting<String> VALIDATION_COPIES = DataKeys.VALIDATION_COPIES;
  public static final Setting<Double> VALIDATION_IDENTITY = DataKeys.VALIDATION_IDENTITY;
  public static final Setting<String> GROUP = DataKeys.GROUP;
  public static final Setting<String> WEIGHT_COLUMN = DataKeys.WEIGHT_COLUMN;
  public static final Setting<String> WEIGHT_FILE = DataKeys.WEIGHT_FILE;
  public static final Setting<Double> WEIGHT_IDENTITY = DataKeys.WEIGHT_IDENTITY;
  public static final Setting<Boolean> SCALE = DataKeys.SCALE;
  public static final Setting<String> SCALE_BY = DataKeys.SCALE_BY;
  public static final Setting<List<Double>> RANGE = DataKeys.RANGE;
  public static final Setting<String> BINARIZE = DataKeys.BINARIZE;
  public static final Setting<Boolean> FLIP = DataKeys.FLIP;
  public static final Setting<Boolean> STANDARDIZE = DataKeys.STANDARDIZE;
  public static final Setting<String> ALPHABET = DataKeys.ALPHABET;
  public static final Setting<String> TARGET = DataKeys.TARGET;
  public static final Setting<List<String>> CATEGORIES = DataKeys.CATEGORIES;
  public static final Setting<List<String>> NUMBERS = DataKeys.NUMBERS;
  public static final Setting<List<String>> DATES = DataKeys.DATES;
  public static final Setting<String> DATE_FORMAT = DataKeys.DATE_FORMAT;
  public static final Setting<Integer> BINS = DataKeys.BINS;
  public static final Setting<Integer> POOL = DataKeys.POOL;
  public static final Setting<Boolean> PREPROCESSED = DataKeys.PREPROCESSED;
  public static final Setting<String> RULES = DataKeys.RULES;

  private DataSettings() {}
}
