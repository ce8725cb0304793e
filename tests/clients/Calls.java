import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.KnightApi;
import org.openapitools.client.model.*;

/** Calls every /v1 route, and meets an error, through the generated Java client. */
final class Calls {
  private static Square at(long row, long col) {
    return new Square(new RowCol().row(row).col(col));
  }

  private static void expect(Object found, Object expected) {
    if (!expected.equals(found)) {
      throw new AssertionError(found + " isn't " + expected);
    }
  }

  public static void main(String[] arguments) throws ApiException {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var api = new KnightApi(client);
    var huge = new Board(1_000_000_000_000_000L);
    var corner = at(0, 0);

    var far = new Query().board(huge).start(corner).target(at(100_000_000_000_000L, 200_000_000_000_000L));
    expect(api.distance(far.addOccupiedItem(at(1, 2))).getDistance(), 100_000_000_000_002L);
    var camel = new Query().board(huge).start(corner).target(at(4, 4)).addLeapsItem(List.of(1, 3));
    expect(api.distance(camel).getDistance(), 2L);
    var named = new Query().board(new Board(8L)).start(new Square("a1")).target(new Square("d4"));
    expect(api.path(named).getNext(), List.of(new Square("b3"), new Square("c2")));

    var legend = new Legend().addFreeItem(new Mark(false)).addBlockedItem(new Mark("1"));
    var grid = new MarkGrid().addGridItem(List.of(new Mark(0L), new Mark(1L))).legend(legend);
    var map = api.distanceMap(new MapQuery().board(new MapQueryBoard(grid)).start(corner));
    expect(map.getDistances(), List.of(List.of(0L, -1L)));

    var matrix = api.matrix(new MatrixQuery().board(huge).addStartsItem(corner).addTargetsItem(at(2, 2)));
    expect(matrix.getDistances(), List.of(List.of(4L)));
    var reach = api.reach(new ReachQuery().board(huge).addStartsItem(corner).maxMoves(1L));
    expect(reach.getResults().get(0).getLayers().get(1), List.of(at(1, 2), at(2, 1)));

    var offBoard = new Query().board(huge).start(corner).target(at(-1, 0));
    var batch = api.batch(new BatchRequest(new Batch().addQueriesItem(offBoard)));
    expect(batch.getResults().get(0).getError().getCode(), "off_board");
    expect(batch.getResults().get(0).getDistance() == null, true);
    try {
      expect(api.distance(offBoard), "an error");
    } catch (ApiException failure) {
      expect(failure.getCode() + " " + failure.getResponseBody().contains("off_board"), "422 true");
    }
  }
}
