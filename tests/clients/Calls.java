import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.KnightApi;
import org.openapitools.client.model.*;

/** Calls every /v1 route, and meets an error, through the generated Java client. */
final class Calls {
  private static Square at(long row, long col) {
    return new Square().row(row).col(col);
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
    var infinite = new Board().infinite(true);
    var small = new Board().rows(8L).cols(8L);
    var corner = at(0, 0);

    var far = new Query().board(infinite).start(corner).target(at(100_000_000_000_000L, 200_000_000_000_000L));
    expect(api.distance(far.addOccupiedItem(at(1, 2))).getDistance(), 100_000_000_000_002L);
    var camel = new Query().board(small).start(corner).target(at(4, 4)).addLeapsItem(List.of(1, 3));
    expect(api.distance(camel).getDistance(), 2L);
    var path = api.path(new Query().board(small).start(corner).target(at(3, 3)));
    expect(path.getNext(), List.of(at(1, 2), at(2, 1)));

    var legend = new Legend().addFreeItem("0").addBlockedItem("1");
    var grid = new Board().addGridItem("010").addGridItem("000").legend(legend);
    var map = api.distanceMap(new MapQuery().board(grid).start(corner));
    expect(map.getDistances(), List.of(List.of(0L, -1L, -1L), List.of(-1L, -1L, 1L)));

    var matrix = api.matrix(new MatrixQuery().board(small).addStartsItem(corner).addTargetsItem(at(2, 2)));
    expect(matrix.getDistances(), List.of(List.of(4L)));
    var reach = api.reach(new ReachQuery().board(small).addStartsItem(corner).maxMoves(1L));
    expect(reach.getResults().get(0).getLayers().get(1), List.of(at(1, 2), at(2, 1)));

    var shared = new Batch().partial(true).board(small)
        .addQueriesItem(new BatchQuery().start(corner).target(at(-1, 0)))
        .addQueriesItem(new BatchQuery().start(corner).target(corner));
    var results = api.batch(shared).getResults();
    expect(results.get(0).getError().getCode(), "off_board");
    expect(results.get(0).getDistance() == null, true);
    expect(results.get(1).getDistance(), 0L);
    var own = new Batch().partial(false).addQueriesItem(new BatchQuery().board(small).start(corner).target(at(2, 2)));
    expect(api.batch(own).getResults().get(0).getDistance(), 4L);

    var offBoard = new Query().board(small).start(corner).target(at(-1, 0));
    try {
      expect(api.distance(offBoard), "an error");
    } catch (ApiException failure) {
      expect(failure.getCode() + " " + failure.getResponseBody().contains("off_board"), "422 true");
    }
  }
}
