// Written by scripts/write_board_types.py, from the Python classes.
export type Points = {
  x: Array<number>;
  y: Array<number>;
  labels: Array<number>;
  held_out: Array<number>;
};
export type Note = {
  id: string;
  values: Record<string, string>;
};
export type SkippedRow = {
  line: number;
  why: Note;
  in_second_file: boolean;
};
export type Summary = {
  counts: Array<number>;
  n_held_out: number;
  origin: Array<number>;
  centres: Array<Array<number>>;
  roots: Array<Array<Array<number>>>;
  correct: Array<number>;
};
export type ReadOptions = {
  sheet: string | null;
  encoding: string | null;
  separator: "\t" | " " | "," | ";" | "|" | null;
  header: number | null;
  decimal: "," | "." | null;
  spellings: "exact" | "merge" | null;
  missing: Array<string> | null;
};
export type File = {
  origin: "builtin" | "teacher" | "upload";
  id: string;
  name: string;
  size: number;
  options: ReadOptions;
};
export type ByValue = {
  type: "value";
  column: string;
  values: Array<string>;
};
export type ByThreshold = {
  type: "threshold";
  column: string;
  limit: number;
};
export type ByShare = {
  type: "share";
  share: number;
  seed: number;
};
export type Selection = {
  features: Array<string>;
  label: string;
  classes: Array<string> | null;
  holdout: ByValue | ByThreshold | ByShare | null;
  logs: Array<string>;
  words: Array<string>;
};
export type ComparisonOptions = {
  model: "bernoulli" | "blend" | "logistic" | "naive-bayes" | "separate" | "shared";
  sharing: number;
  threshold: number;
  rows: "test" | "train" | null;
  smoothing: number;
  cross_validate: boolean;
  plot_sharing: boolean;
  id_source: string;
  id_heading: string;
  prediction_heading: string;
  explain_model: boolean;
  feature_page: number;
  row_number: number;
  row_edits: Array<[string, string]>;
};
export type TableChoices = {
  file: File;
  selection: Selection | null;
  second: File | null;
  pair: Array<string>;
  comparing: ComparisonOptions;
  labels: File | null;
  test_labels: File | null;
};
export type Source = {
  preset: string | null;
  file: string | null;
  label: string;
  skipped: Array<SkippedRow>;
  n_skipped: number;
  notes: Array<Note>;
  summary: Summary | null;
  table: TableChoices | null;
  copy_of: string | null;
};
export type Goal = {
  kind: "beats" | "ellipse" | "hand-line" | "hyperbola" | "through-origin";
  percent: number;
  winner: "naive-bayes" | "separate" | "shared";
  loser: "naive-bayes" | "separate" | "shared";
};
export type Activity = {
  id: string;
  question: string;
  regions: Record<string, "hidden" | "locked">;
  goal: Goal | null;
  own_sample: number | null;
  preset: string | null;
  is_started: boolean;
  student: string;
};
export type Document = {
  version: 2;
  scene: string;
  points: Points;
  classes: Array<string>;
  axes: [string, string];
  common_unit: boolean;
  home: [number, number, number, number];
  view: [number, number, number, number];
  settings: Record<string, unknown>;
  source: Source;
  edited: boolean;
  activity: Activity | null;
};
export type BoardMessages = {
  full: string;
  no_drawing: string;
  link_opened: string;
  other_scene: string;
  resumed: string;
  fixed_points: string;
  waiting: string;
  no_predictions: string;
  copied: string;
  unnamed: string;
  details: string;
  not_a_number: string;
  only_a_sample: string;
  name_taken: string;
  image_failed: string;
  backup_invalid: string;
  backup_newer: string;
  backup_too_large: string;
  backup_reading: string;
  backup_restored: string;
  names: Record<string, string>;
};
export type Limits = {
  points: number;
  link: number;
  qr_code: number;
  document_bytes: number;
  backup_bytes: number;
};
export type ClassStyle = {
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  shape: "circle" | "diamond" | "hourglass" | "plus" | "square" | "triangle" | "triangle-down";
};
export type ColourRamp = {
  limit: number;
  colours: string;
};
export type Appearance = {
  palette: Record<string, string>;
  polygons: Record<string, Array<[number, number]>>;
  classes: Array<ClassStyle>;
  ramp: ColourRamp;
};
export type SpreadsheetPatterns = {
  formula: string;
  number: string;
};
export type Spec = {
  language: string;
  html: string;
  css: string;
  is_playground: boolean;
  is_persistent: boolean;
  has_axes: boolean;
  alternatives: Array<Array<string>>;
  max_classes: number;
  class_names: Array<string>;
  is_slow: boolean;
  seed_count: number;
  data_settings: Array<string>;
  initial_document: Document;
  blank_document: Document;
  presets: Record<string, Document>;
  messages: BoardMessages;
  limits: Limits;
  appearance: Appearance;
  spreadsheet: SpreadsheetPatterns;
};
export type Shade = {
  type: "Shade";
  centre: [number, number];
  terms: Array<number>;
};
export type Mixture = {
  type: "Mixture";
  centre: [number, number];
  terms: Array<Array<number>>;
  colours: Array<"blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet">;
};
export type QuantizedPath = {
  centre: [number, number];
  step: [number, number];
  cells: string;
};
export type Line = {
  type: "Line";
  paths: Array<string | QuantizedPath | [start: [number, number], corner: [number, number], end: [number, number], weight: number]>;
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  width: number;
  dash?: "dashed" | "dotted" | "solid";
  opacity?: number;
  fill?: number;
};
export type Rings = {
  type: "Rings";
  centre: [number, number];
  axes: [[number, number], [number, number]];
  radii: Array<number>;
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  labels?: Array<string>;
  dash?: "dashed" | "dotted" | "solid";
  label_right?: boolean;
};
export type Dots = {
  type: "Dots";
  points: string;
  shape: "circle" | "diamond" | "hourglass" | "plus" | "square" | "triangle" | "triangle-down";
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  size?: number;
  hollow?: boolean;
};
export type Circled = {
  type: "Circled";
  count: number;
  bits: string;
  size: number;
  opacity?: number;
};
export type Arrow = {
  type: "Arrow";
  start: [number, number];
  end: [number, number];
  label: string;
};
export type Label = {
  type: "Label";
  at: [number, number];
  text: string;
};
export type Handle = {
  type: "Handle";
  at: [number, number];
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  shape: "circle" | "diamond" | "hourglass" | "plus" | "square" | "triangle" | "triangle-down";
  label?: string;
  moves?: number | null;
  setting?: string | null;
  origin?: [number, number] | null;
  along?: boolean;
  other_axis?: number | null;
  scale?: number;
};
export type Pixels = {
  type: "Pixels";
  corner: [number, number];
  side: number;
  values: Array<number>;
  colours: ["blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet", "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet"];
  setting?: string | null;
};
export type LegendEntry = {
  text: string;
  colour: "blue" | "green" | "ink" | "muted" | "orange" | "red" | "sky" | "violet";
  shape?: "circle" | "diamond" | "hourglass" | "plus" | "square" | "triangle" | "triangle-down" | null;
  hollow?: boolean;
  dash?: "dashed" | "dotted" | "solid";
};
export type CaptionRow = {
  label: string;
  value: string;
  is_highlighted?: boolean;
};
export type PosteriorTooltip = {
  centre: [number, number];
  terms: Array<Array<number>>;
  labels: Array<string>;
};
export type Subplot = {
  title: string;
  caption: Array<CaptionRow>;
  under: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  over: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  tooltip: PosteriorTooltip | null;
  is_selected: boolean;
};
export type Cue = {
  at: [number, number];
  text: string;
};
export type Chart = {
  view: [number, number, number, number];
  axes: [string, string];
  marks: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  setting: string | null;
};
export type ControlStates = {
  buttons: Record<string, Record<string, unknown>>;
  button_views: Record<string, [number, number, number, number]>;
  visible_groups: Array<"best-cut" | "chart" | "class-0" | "class-1" | "class-2" | "class-3" | "class-4" | "class-5" | "decide" | "holdout" | "logistic" | "make-test-set" | "primary" | "prior" | "probe" | "reject-cost" | "second-feature" | "secondary" | "surfaces">;
  disabled: Array<"first_cost" | "holdout" | "mass" | "prior" | "priors.0" | "priors.1" | "priors.2" | "priors.3" | "priors.4" | "priors.5" | "second_cost" | "sharing" | "size" | "threshold" | "arrow" | "compare" | "openInPlayground" | "panel">;
  implied_values: Record<string, number>;
  invalid_settings: Array<string>;
};
export type Frame = {
  type: "Frame";
  under: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  over: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  legend: Array<LegendEntry>;
  axes: [string, string] | null;
  only_class: number | null;
  subplots: Array<Subplot>;
  home: [number, number, number, number] | null;
  has_equal_scales: boolean;
  predictions: string;
  hidden_layers: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  tooltip: PosteriorTooltip | null;
  cue: Cue | null;
  chart: Chart | null;
  controls: ControlStates;
  panels: Record<string, string>;
  postponed: Array<"activity" | "comparison" | "contour-notes" | "cost-error" | "first_cost" | "holdout" | "mass" | "numbers" | "parameter-error" | "peak-densities" | "prior" | "priors.0" | "priors.1" | "priors.2" | "priors.3" | "priors.4" | "priors.5" | "probe" | "result" | "scores" | "second_cost" | "sharing" | "size" | "status" | "threshold">;
  status: string;
  notes: Array<string>;
  facts: Record<string, unknown>;
  request_count: number;
};
export type QuickFrame = {
  type: "QuickFrame";
  under: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  over: Array<Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels>;
  panels: Record<string, string>;
  postponed: Array<"activity" | "comparison" | "contour-notes" | "cost-error" | "first_cost" | "holdout" | "mass" | "numbers" | "parameter-error" | "peak-densities" | "prior" | "priors.0" | "priors.1" | "priors.2" | "priors.3" | "priors.4" | "priors.5" | "probe" | "result" | "scores" | "second_cost" | "sharing" | "size" | "status" | "threshold">;
  request_count: number;
};
export type TableMessages = {
  sending: string;
  too_large: string;
  pasted: string;
  offline: string;
  unreadable: string;
  unsaved: string;
  preparing: string;
};
export type TableSpec = {
  page: "all" | "board";
  max_file_bytes: number;
  messages: TableMessages;
};
export type Join = {
  type: "Join";
  code: string;
  secret: string;
  name: string | null;
  personal_code: string | null;
};
export type ViewState = {
  code: string | null;
  is_projector: boolean;
  step: number | null;
  student: number | null;
  hides_names: boolean;
  shows_code: boolean;
  overlay: "own" | "separate" | "shared" | null;
};
export type StartClass = {
  type: "StartClass";
  name: string;
};
export type DeleteClass = {
  type: "DeleteClass";
};
export type SendClass = {
  type: "SendClass";
  target: string;
  link: string;
};
export type SetClassState = {
  type: "SetClassState";
  state: "ended" | "paused";
};
export type RenameStep = {
  type: "RenameStep";
  step: number;
  name: string;
};
export type CloseVote = {
  type: "CloseVote";
  step: number;
};
export type ReopenVote = {
  type: "ReopenVote";
  step: number;
};
export type RemoveBoard = {
  type: "RemoveBoard";
  step: number;
  student: number;
};
export type RestoreBoards = {
  type: "RestoreBoards";
  step: number;
};
export type RemoveStudent = {
  type: "RemoveStudent";
  student: number;
};
export type ResetPersonalCode = {
  type: "ResetPersonalCode";
  student: number;
};
export type DownloadCsv = {
  type: "DownloadCsv";
};
export type IssueKey = {
  type: "IssueKey";
};
export type TeacherRequest = {
  key: string;
  address: string;
  view: ViewState;
  command: StartClass | DeleteClass | SendClass | SetClassState | RenameStep | CloseVote | ReopenVote | RemoveBoard | RestoreBoards | RemoveStudent | ResetPersonalCode | DownloadCsv | IssueKey | null;
};
export type Picture = {
  points: Points;
  view: [number, number, number, number];
  axes: [string, string];
  frame: Frame;
};
export type SitePage = {
  title: string;
  header: string;
  spec: Spec | null;
  first_frame: Frame | null;
  footer: string;
  loading: string;
  failed: string;
};
export type OpenLink = {
  type: "OpenLink";
  fragment: string;
};
export type OpenStored = {
  type: "OpenStored";
  stored: unknown;
};
export type Export = {
  type: "Export";
  document: unknown;
  file: string;
};
export type ViewportState = {
  visible: [number, number, number, number];
  size: [number, number];
  is_moving: boolean;
  hides_numbers: boolean;
};
export type DrawFigure = {
  type: "DrawFigure";
  document: unknown;
  viewport_state: ViewportState;
};
export type FormatEquations = {
  type: "FormatEquations";
  document: unknown;
};
export type CreatePlaygroundDocument = {
  type: "CreatePlaygroundDocument";
  document: unknown;
};
export type CreateQrCode = {
  type: "CreateQrCode";
  text: string;
};
export type Added = {
  type: "Added";
  points: Points;
};
export type Erased = {
  type: "Erased";
  indices: Array<number>;
};
export type MovedPoint = {
  type: "MovedPoint";
  index: number;
  to: [number, number];
};
export type MovedClass = {
  type: "MovedClass";
  label: number;
  step: [number, number];
};
export type Draw = {
  type: "Draw";
  changes: Record<string, unknown>;
  edit: Added | Erased | MovedPoint | MovedClass | null;
  viewport_state: ViewportState | null;
};
export type DocumentResponse = {
  type: "DocumentResponse";
  document: Document;
  starts_activity: boolean;
};
export type ExportResponse = {
  type: "ExportResponse";
  text: string;
  media_type: string;
};
export type FigureResponse = {
  type: "FigureResponse";
  frame: Frame;
};
export type EquationsResponse = {
  type: "EquationsResponse";
  latex: string | null;
};
export type QrCode = {
  type: "QrCode";
  image: string;
};
export type ErrorResponse = {
  type: "ErrorResponse";
  reason: string;
};
export type Change = {
  name: string;
  key: string;
  value: string;
};
export type LoadedTable = {
  table: TableChoices;
  edited: boolean;
};
export type RenderPage = {
  type: "RenderPage";
  page: "all" | "board";
  choices: TableChoices | null;
  changes: Array<Change>;
  uploads: Array<File>;
  on_board: LoadedTable | null;
};
export type Download = {
  type: "Download";
  choices: TableChoices;
  name: string;
  changes: Array<Change>;
};
export type ExportBoard = {
  type: "ExportBoard";
  document: unknown;
  name: string;
};
export type CreateFisherDocument = {
  type: "CreateFisherDocument";
  choices: TableChoices;
};
export type EvictFiles = {
  type: "EvictFiles";
  files: Array<File>;
};
export type Form = {
  type: "Form";
  choices: TableChoices | null;
  html: string;
  document: Document | null;
  notice: string;
  matches_board: boolean;
};
export type Results = {
  type: "Results";
  html: string;
};
export type Progress = {
  type: "Progress";
  text: string;
  fraction: number | null;
};
export type FileRequest = {
  type: "FileRequest";
  id: string;
};
export type Heartbeat = {
  type: "Heartbeat";
};
export type JobComplete = {
  type: "JobComplete";
};
export type Vote = {
  type: "Vote";
  step: number;
  created_at: number;
  choice: string;
};
export type Share = {
  type: "Share";
  step: number;
  created_at: number;
  document: unknown;
  is_hand_in: boolean;
};
export type Leave = {
  type: "Leave";
};
export type StepStatus = {
  id: number;
  page: string;
  is_vote_open: boolean;
  vote: string | null;
  is_handed_in: boolean;
  is_changed_since_hand_in: boolean;
};
export type StudentStatus = {
  type: "StudentStatus";
  code: string;
  student_id: number;
  name: string;
  state: "ended" | "idle" | "live" | "paused";
  send_count: number;
  step: StepStatus | null;
  html: string;
  server_time: number;
};
export type StepBoard = {
  type: "StepBoard";
  step: number;
  start: Document;
  board: Document | null;
  created_at: number;
};
export type Acknowledgement = {
  type: "Acknowledgement";
};
export type Deferred = {
  type: "Deferred";
  reason: string;
};
export type Closed = {
  type: "Closed";
  reason: string;
};
export type ScreenUpdate = {
  type: "ScreenUpdate";
  html: string | null;
  pictures: Record<string, unknown>;
};
export type CommandResult = {
  type: "CommandResult";
  view: ViewState;
};
export type KeyIssued = {
  type: "KeyIssued";
  key: string;
};
export type CsvChunk = {
  type: "CsvChunk";
  text: string;
  is_last: boolean;
};
export type Mark = Shade | Mixture | Line | Rings | Dots | Circled | Arrow | Label | Handle | Pixels;
export type Query = OpenLink | OpenStored | Export | DrawFigure | FormatEquations | CreatePlaygroundDocument | CreateQrCode;
export type Request = Draw | OpenLink | OpenStored | Export | DrawFigure | FormatEquations | CreatePlaygroundDocument | CreateQrCode;
export type QueryResponse = DocumentResponse | ExportResponse | FigureResponse | EquationsResponse | QrCode | ErrorResponse;
export type TableRequest = RenderPage | Download | ExportBoard | CreateFisherDocument | EvictFiles;
export type TableResponse = Form | Results | DocumentResponse;
export type JobMessage = Progress | FileRequest | Heartbeat | JobComplete | ErrorResponse;
export type StudentRequest = Vote | Share | Leave;
export type StudentResponse = StudentStatus | StepBoard | Acknowledgement | Deferred | ErrorResponse | Closed | Heartbeat;
export type Command = StartClass | DeleteClass | SendClass | SetClassState | RenameStep | CloseVote | ReopenVote | RemoveBoard | RestoreBoards | RemoveStudent | ResetPersonalCode | DownloadCsv | IssueKey;
export type TeacherResponse = ScreenUpdate | CommandResult | KeyIssued | CsvChunk | ErrorResponse | Closed | Heartbeat;
